// What the server sends. Only the type checker reads this file.

interface Named { id: string; name: string }
interface Piece extends Named { side: string; outline: [number, number][]; drag: '' | 'order' | 'move' }

interface View {
  revision: number;
  moment: string;
  you: string | null;
  name: string;
  stage: string;
  stand_ins: string;
  score: { side: string; text: string }[];
  table: { width: number; depth: number };
  facing: number;
  sides: (Named & { colour: string })[];
  units: Piece[];
  characters: Piece[];
  legal: boolean;
  verdict: string;
  warnings: number;
  asked: boolean;
  over: boolean;
  to_do: number;
}

/** What has been typed, ticked or opened on a page, by name. */
type Entries = Record<string, string>;

interface Part {
  is: 'text' | 'dot' | 'button' | 'field' | 'select' | 'camera' | 'photo';
  id: string;
  text: string;
  look?: string;
  /** For screen readers, where `text` is empty or a sign. */
  label?: string;
  detail?: string;
  colour?: string;
  on?: boolean;

  /** A button is pressed at a `point` of the game, or `sets` entries, or `opens` a page, or `reviews` photographs. */
  point?: string;
  sets?: Entries;
  opens?: Entries;
  reviews?: object;
  /** The page stays open after it is pressed. */
  stays?: boolean;
  /** It is not sent if something that was entered before it is refused. */
  if_all_well?: boolean;
  /** Its text while any field is filled in. */
  if_typed?: string;
  /** The page that it opens takes the place of this one. */
  replaces?: boolean;
  /** The page that it opens is fetched beforehand, in case the network is lost. */
  ahead?: boolean;

  hint?: string;
  keys?: string;
  /** The page is fetched again as the field is typed in. */
  live?: boolean;
  /** The button that its Enter key presses. */
  enters?: string;
  value?: string;
  options?: Named[];
}

interface Card { id: string; look: string; rows: { look: string; parts: Part[] }[] }

interface Page {
  title: string;
  /** What is entered lasts as long as this stays the same. */
  topic: string;
  on_table: boolean;
  takes_taps: boolean;
  /** Its picture is not of the table. */
  sketch: boolean;
  place: string[];
  cards: Card[];
  footer: Part[];
}

/** A page that is open: the entries that name it, those that have been made on it, and what it last showed. */
interface Sheet { name: Entries; entered: Entries; page: Page | null; asked: number; pressed: Set<string> }

/** The point of the turned table at the canvas's top left, and pixels to the millimetre. */
interface Viewport { x: number; y: number; scale: number }
interface Point { x: number; y: number }
interface Drag { piece: Piece; by: Point; onto: string }
interface Answer { error?: string; note?: string; may_overrule?: boolean }
interface Change { id: string; path: string; body: object; name: string; made: number; if_all_well: boolean }
