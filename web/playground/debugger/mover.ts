// Moves the debugged program, one move at a time and in the order asked, and finds out how long its run is.
import type { Adapter } from "../core/adapter";
import type { State, Stop } from "../core/protocol";

/** A request that sets the program going. */
export interface Move {
  command: string;
  parameters?: Record<string, unknown>;
}

export const LAST_STEP = Number.MAX_SAFE_INTEGER;
const THREAD = { threadId: 1 };

/** How long to look for the end of a run that may have none. */
const SURVEY_MILLISECONDS = 3000;

export function goTo(step: number): Move {
  return { command: "dj/goTo", parameters: { step } };
}

function mayNeverEnd({ command, parameters }: Move): boolean {
  return command !== "dj/goTo" || parameters?.step === LAST_STEP;
}

export interface MoveListener {
  started(): void;
  /** The next move waits for it, so it may ask the adapter about the present. It gives the state that it saw. */
  stopped(stop: Stop): Promise<State>;
  surveying(): void;
  /** With the state at which the survey turned back. */
  surveyed(furthest: State): void;
  refused(error: unknown): void;
}

export class Mover {
  private queue: Move[] = [];
  private isDraining = false;
  /** The user's move that is running, if one is. */
  private current: Move | null = null;
  private onStop: ((stop: Stop) => void) | null = null;
  /** A survey can learn something new at the start, and after each input. */
  private isSurveyDue = true;

  constructor(
    private readonly adapter: Adapter,
    private readonly listener: MoveListener,
  ) {}

  get hasMovesWaiting(): boolean {
    return this.queue.length > 0;
  }

  /** For the adapter's `stopped` event. */
  stopped(stop: Stop): void {
    this.onStop?.(stop);
  }

  add(move: Move): void {
    // A jump makes the moves before it pointless, and a dragged slider asks for many. A short one that is running may
    // finish, so that the picture keeps up with the slider.
    if (move.command === "dj/goTo") {
      this.queue = [];
      if (this.current && mayNeverEnd(this.current)) this.interrupt();
    }
    this.queue.push(move);
    if (!this.isDraining) void this.drain();
  }

  /** Ends the move that is under way, and drops those that wait. */
  pause(): void {
    this.queue = [];
    if (this.current) this.interrupt();
  }

  private interrupt(): void {
    void this.adapter.request("pause", THREAD);
  }

  private async drain(): Promise<void> {
    this.isDraining = true;
    for (let move = this.queue.shift(); move; move = this.queue.shift()) {
      await this.makeAndShow(move).catch((error: unknown) => this.listener.refused(error));
    }
    this.isDraining = false;
  }

  private async makeAndShow(move: Move): Promise<void> {
    this.current = move;
    const stop = await this.make(move, () => this.listener.started()).finally(() => (this.current = null));
    const state = await this.listener.stopped(stop);
    this.isSurveyDue ||= move.command === "dj/input";
    if (this.isSurveyDue && state.endStep === undefined && stop.reason !== "input") await this.survey(state.step);
  }

  private async make({ command, parameters }: Move, onAccepted?: () => void): Promise<Stop> {
    const stop = new Promise<Stop>((resolve) => (this.onStop = resolve));
    await this.adapter.request(command, { ...THREAD, ...parameters }, onAccepted);
    return stop;
  }

  // Runs ahead unseen and comes back, so that the slider covers the whole run from the start. The checkpoints that the
  // debugger leaves on the way are what make a later jump quick.
  private async survey(presentStep: number): Promise<void> {
    this.isSurveyDue = false;
    this.listener.surveying();
    const timer = setTimeout(() => this.interrupt(), SURVEY_MILLISECONDS);
    await this.make(goTo(LAST_STEP)).finally(() => clearTimeout(timer));
    const furthest = await this.adapter.request<State>("dj/state", { maxFrames: 0, maxObjects: 0 });
    await this.make(goTo(presentStep));
    this.listener.surveyed(furthest);
  }
}
