/** Tells which values differ from those at the stop before, so that they can be shaded. */
export class Changes {
  private before = new Map<string | number, number>();
  private now = new Map<string | number, number>();

  /** Call it before drawing each stop. */
  advance(): void {
    [this.before, this.now] = [this.now, new Map()];
  }

  forget(): void {
    this.now.clear();
  }

  /** Notes a value, and gives the class to draw it with. */
  classFor(key: string | number, value: number): string {
    this.now.set(key, value);
    return (this.before.get(key) ?? value) === value ? "" : "changed";
  }
}
