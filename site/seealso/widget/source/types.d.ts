// The release format and the API's replies, as far as the widget reads them.

interface Card {
  key: string;
  title: string;
  site: string;
  lang?: string;
  titles?: Record<string, string>;
  authors?: string[];
  etal?: boolean;
  year?: number;
  type?: string;
  cited?: number;
  url?: string;
  reason?: string[];
  other_interest?: boolean;
}

interface Entry {
  key: string;
  cited?: number;
  cards: Card[];
}

interface Site {
  title: string;
  origins: string[];
  lookup: string;
  scopes: string[];
  ranker: string;
  lists: Record<string, { shards: number }>;
  experiment: { name: string; method: "ab" | "interleave"; rankers: string[] } | null;
  widget: { count: number; personalise: boolean; sample: number; feedback: string[]; notice: string };
}

type Texts = Record<string, string>;

interface Manifest {
  format: number;
  release: string;
  api: boolean;
  suppressed: string[];
  sites: Record<string, Site>;
  texts?: Record<string, Texts>;
}

/** A site in one release. */
interface Place {
  manifest: Manifest;
  name: string;
  site: Site;
}

interface StaticList {
  paper?: string;
  cited?: number;
  cards: Card[];
  scope: string;
  ranker: string;
  experiment?: string;
  teams?: string;
}

interface Reply {
  token?: string;
  cards?: Card[];
  order?: number[];
}

/** One showing of a list, with the means to report what the reader does with it. */
interface View {
  list: StaticList;
  /** The reader's own list, where that is the one to show. */
  personal?: Card[];
  /** Logs the view, and gives the personal list if there is one. Repeating it is safe. */
  send(): Promise<Card[] | undefined>;
  click(key: string): void;
  answer(answer: object): Promise<Reply | undefined>;
}

interface Visit {
  /** Put the widget where it belongs on the page as that is now, or take it out. */
  mount(show: boolean): void;
  /** Act on the host's consent tool, if its answer has changed. */
  followConsent(): void;
}

/** What is kept in `localStorage`, and only after the reader has agreed. */
interface Memory {
  token?: string;
  /** Keys that the reader marked as irrelevant. */
  hidden?: string[];
  /** The reader withdrew. With `token`, the erasure has yet to reach the service. */
  withdrawn?: boolean;
}

interface Window {
  seealso?: {
    consent(agreed: boolean): void;
    reorder<Result>(results: Result[], identify?: (result: Result) => string): Promise<Result[]>;
  };
}

interface Navigator {
  globalPrivacyControl?: boolean;
}

declare module "*.css" {
  const text: string;
  export default text;
}
