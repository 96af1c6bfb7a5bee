"""A study to one HTML file that needs nothing else: conclusions, charts, rule differences and figures."""

from importlib.metadata import version

from jinja2 import Environment, PackageLoader, StrictUndefined

from .charts import charts
from .write_up import WriteUp


def render(write_up: WriteUp, command: str, further: str) -> str:
    """`command` is the one that plays the same hands again, and `further` has the bots learn for longer."""
    study = write_up.study
    stopped, drawn = study.played.hands < study.plan.hands, charts(study, write_up)
    return page(
        "page.html", write_up=write_up, charts=drawn, command=command, further=further, stopped=stopped
    )


def page(template: str, **given: object) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(version=version("cardrules"), **given)
