/** A picture is cropped to fill its tile, but only so far. */
const NARROWEST = 3 / 4;
const WIDEST = 16 / 9;

export interface TileGrid {
  columns: number;
  rows: number;
  /** Of each tile, width over height. */
  aspect: number;
}

/** The arrangement in which `count` faces come out largest on a stage of that shape, width over height. */
export function tileGrid(count: number, stageAspect: number): TileGrid {
  const grids = Array.from({ length: Math.max(count, 1) }, (_, index) => {
    const columns = index + 1;
    const rows = Math.max(Math.ceil(count / columns), 1);
    const [width, height] = [stageAspect / columns, 1 / rows];
    const aspect = Math.min(Math.max(width / height, NARROWEST), WIDEST);
    return { grid: { columns, rows, aspect }, face: Math.min(width / 1.15, height) };
  });
  return grids.reduce((best, next) => (next.face > best.face ? next : best)).grid;
}
