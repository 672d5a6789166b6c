// The parts of the Debug Adapter Protocol that are djc's own. docs/debug-adapter.md describes each.

/** Lines and columns count from 1, and columns are UTF-16 code units. */
export interface Place {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Slot {
  address: number;
  name: string;
  word: number;
  value: string;
  /** Only a variable has one. */
  type?: string;
  refersTo?: number;
}

export interface Frame {
  name: string;
  place?: Place;
  problem?: string;
  slots: Slot[];
}

export interface HeapObject {
  address: number;
  className: string;
  isReachable: boolean;
  slots: Slot[];
}

export interface State {
  step: number;
  furthestStep: number;
  endStep?: number;
  printed: number;
  registers: number[];
  /** Such as "SP", or empty. */
  registerRoles: string[];
  pc: number;
  dismLine?: number;
  place?: Place;
  /** The innermost first. */
  frames: Frame[];
  frameCount: number;
  statics: Slot[];
  objects: HeapObject[];
  objectCount: number;
  heapProblem?: string;
}

export interface MemoryWord {
  address: number;
  word: number;
  owner?: string;
  name?: string;
  value?: string;
}

export interface MemoryPage {
  words: MemoryWord[];
  next?: number;
}

export interface Stop {
  reason: string;
  description?: string;
}

export interface Ending {
  steps: number;
  haltCode?: number;
  message?: string;
  backtrace?: { name: string; place?: Place }[];
  stepsByLine?: { line: number; steps: number }[];
  stepsByAddress?: number[];
}

export interface Explanation {
  verdict: "right" | "unknown" | "wrong";
  report: string;
  step?: number;
  place?: Place;
}

export interface Events {
  output: { category?: string; output: string };
  stopped: Stop;
  "dj/needsInput": undefined;
  "dj/ended": Ending;
  "dj/explained": Explanation;
}
