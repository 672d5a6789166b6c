// The way of an arrow from a variable to an object. The boxes stand in a grid, and an arrow keeps to the gaps between
// them, so it never crosses any text:
//
//     ┌──────┐ ╭──────────╮   ┌──────┐
//     │      │ │ ┌──────┐ ╰─▶ │ Node │
//     │ next ●─╯ │      │     └──────┘
//
// Arrows to one object merge. Those to neighbouring objects take different lanes of a gap, each with its colour.

export interface Point {
  x: number;
  y: number;
}

export interface Ends {
  dot: Point;
  /** The box that holds the dot. */
  source: DOMRect;
  /** The heading of the object, whose left edge the arrow meets. */
  target: DOMRect;
  /** Less than LANE_COUNT. */
  lane: number;
}

export const LANE_COUNT = 4;

// In ems. The gap between columns is that of style/debugger.css.
const GAP = 2.4;
const LANE_WIDTH = 0.3;
const MARGIN = 0.5;
const ARROWHEAD = 0.3;
const CORNER_RADIUS = 0.6;

/** The `d` of an SVG path. `em` is in pixels. */
export function routeOf({ dot, source, target, lane }: Ends, em: number): string {
  const offset = (MARGIN + lane * LANE_WIDTH) * em;
  const tip = { x: target.left, y: target.top + target.height / 2 };
  const afterSource = source.right + offset;
  const beforeTarget = target.left - GAP * em + offset;
  const aboveTarget = target.top - offset;

  const isInNextColumn = Math.abs(beforeTarget - afterSource) < em;
  const detour = isInNextColumn
    ? [{ x: beforeTarget, y: dot.y }]
    : [{ x: afterSource, y: dot.y }, { x: afterSource, y: aboveTarget }, { x: beforeTarget, y: aboveTarget }];
  const shaft = withRoundCorners([dot, ...detour, { x: beforeTarget, y: tip.y }, tip], CORNER_RADIUS * em);
  const barb = (side: number) => `M ${tip.x - ARROWHEAD * em} ${tip.y + side * ARROWHEAD * em} L ${tip.x} ${tip.y}`;
  return `${shaft} ${barb(-1)} ${barb(1)}`;
}

function withRoundCorners(points: Point[], radius: number): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"} ${point.x} ${point.y}`;
    const [start, end] = [towards(point, before, radius), towards(point, after, radius)];
    return `L ${start.x} ${start.y} Q ${point.x} ${point.y} ${end.x} ${end.y}`;
  });
  return steps.join(" ");
}

/** At most half way, so that the two corners of a short stretch do not overlap. */
function towards(from: Point, to: Point, distance: number): Point {
  const share = Math.min(distance / Math.hypot(to.x - from.x, to.y - from.y), 0.5);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
