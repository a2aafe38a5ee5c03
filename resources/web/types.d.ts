// What the server sends. Only the type checker reads this file.

interface Named { id: string; name: string }
interface Line { text: string; severity: string; pieces: string[] }
interface Piece extends Named { side: string; outline: [number, number][] }
interface OrderChoice extends Named { takes: string }

interface Unit extends Piece {
  brigade: string;
  orders_text: string;
  forecast: string;
  takes_order: boolean;
  needs_order: boolean;
}

interface Details { lines: Line[]; foes: Named[] }

interface Photographs {
  number: number;
  count: number;
  placed: boolean;
  summary: string;
  sections: { heading: string; lines: Line[] }[];
}

interface View {
  revision: number;
  moment: string;
  you: string | null;
  name: string;
  stage: string;
  stand_ins: string;
  over: boolean;
  unit: string;
  table: { width: number; depth: number };
  sides: (Named & { colour: string })[];
  ready: string[];
  units: Unit[];
  characters: Piece[];
  legal: boolean;
  verdict: string;
  findings: Line[];
  takes_orders: boolean;
  order_choices: OrderChoice[];
  formations: Named[];
  awaited?: string[];
  next?: string | null;
  photographs?: Photographs | null;
}

/** The point of the table at the canvas's top left, and pixels to the millimetre. */
interface Viewport { x: number; y: number; scale: number }
interface Point { x: number; y: number }
interface Answer { error?: string; may_heed?: boolean }
interface Change { id: string; path: string; body: string; failure: string }
