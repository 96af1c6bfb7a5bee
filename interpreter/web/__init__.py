"""The browser table. Private.

The rules live here on the server alone. A page sends requests, which `room` carries out, and is sent
what its seat may know, which `parts` puts into JSON. `page/` only draws that, and knows no game.
`printed_deck` draws the same cards on paper.
"""
