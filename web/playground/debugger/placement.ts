// Where each object goes in the picture's grid. As in Python Tutor, an object's first reference leads along its row
// and each further one starts a new row, so a list lies flat and a tree is indented:
//
//     root → Node → Node → Node
//                 ↘ Node
//
// A chain that reaches the last column goes on in the first.
import type { HeapObject, Slot } from "../core/protocol";

export interface Cell {
  object: HeapObject;
  row: number;
  column: number;
}

/** `roots` are the variables, in the order in which they are drawn. Objects that they do not reach come last. */
export function placeObjects(roots: Slot[], objects: HeapObject[], columnCount: number): Cell[] {
  const unplaced = new Map(objects.map((object) => [object.address, object]));
  const cells: Cell[] = [];
  let row = -1;

  const place = (address: number | undefined, column: number, startsRow: boolean): boolean => {
    const object = address === undefined ? undefined : unplaced.get(address);
    if (!object) return false;
    unplaced.delete(object.address);
    if (startsRow) row++;
    cells.push({ object, row, column });
    const nextColumn = (column + 1) % columnCount;
    let isRowTaken = nextColumn === 0;
    for (const slot of object.slots) isRowTaken = place(slot.refersTo, nextColumn, isRowTaken) || isRowTaken;
    return true;
  };

  for (const slot of roots) place(slot.refersTo, 0, true);
  for (const object of objects) place(object.address, 0, true);
  return cells;
}
