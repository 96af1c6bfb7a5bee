// The parts of the protocol that concern a hand: its cards, its table, its question and its result.

type Trait = { trait: string; word: string; symbol: string };
type NamedFace = { title: string; symbol: string; about: string; figures: [name: string, value: string][] };
type Face = { color: string; traits: Trait[] } & Partial<NamedFace>;

type Zone = {
  id: string; name: string; row: string | null; cards: string[]; hidden: number; remembered: string[];
  isSupply: boolean; isHand: boolean; isHeap: boolean; isSingle: boolean; lies: string; columns: number;
  note: Piece[]; swept?: { cards: string[]; by: number[] };
};
type Pot = { name: string; chips: number };
type Area = { zones: Zone[]; pots: Pot[]; facts: Piece[][] };
type Player = Area & {
  out: boolean; chips?: number; score?: number; partners: number[]; did: Piece[]; shows: Piece[];
};
type Table = {
  hand: number; phase: string; dealer: number; players: Player[]; middle: Area; waiting: number[];
  told: Passage[]; toldInAll: number;
};

/** A card in its zone, a player's hand, a zone with its name, or a word. */
type Pickable = { card?: string; zone?: string; seat?: number; spot?: number; word?: string };
type Amounts = { least: number; most: number; listed: number[] | null };
/** It has either `moves`, each with its picks as indexes into the question's, or `amounts`. */
type Offer = {
  word: string; label: string; about: string; note: Piece[];
  moves?: [move: string, picks: number[]][]; amounts?: Amounts;
};
type Question = { words: Offer[]; picks: Pickable[] };

type Result = {
  winners: number[]; isHouseAhead: boolean; gains: number[] | null; sign: number; why: Passage[];
  awaited: number[]; isLast: boolean;
};
