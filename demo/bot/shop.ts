// The made-up shop's records. A real bot would look these up in its own systems.

export interface Order {
  items: string;
  status: string;
  next: string;
}

export interface Plant {
  name: string;
  mention: RegExp;
  light: string;
  water: string;
  pets: string;
}

export const ORDERS: ReadonlyMap<string, Order> = new Map([
  ['FM-1041', { items: 'Snake plant', status: 'Delivered', next: 'Covered for 30 days' }],
  ['FM-1042', { items: 'Monstera, clay pot', status: 'On its way', next: 'Arrives tomorrow' }],
  ['FM-1043', { items: 'Boston fern, pilea', status: 'Being packed', next: 'Leaves us today' }],
]);

export const PLANTS: readonly Plant[] = [
  {
    name: 'Monstera',
    mention: /\b(monsteras?|cheese plants?)\b/i,
    light: 'Bright, out of direct sun',
    water: 'When the top 5 cm is dry',
    pets: 'Toxic if chewed',
  },
  {
    name: 'Boston fern',
    // The shop's own name is not a question about ferns.
    mention: /\bferns?\b(?!\s*(&|and)\s*moss)/i,
    light: 'Soft light and damp air',
    water: 'Twice a week; keep it moist',
    pets: 'Safe',
  },
  {
    name: 'Snake plant',
    mention: /\b(snake plants?|sansevierias?)\b/i,
    light: 'Anything from shade to sun',
    water: 'Every three weeks',
    pets: 'Toxic if chewed',
  },
  {
    name: 'Pilea',
    mention: /\b(pileas?|money plants?)\b/i,
    light: 'Bright; turn it weekly',
    water: 'Once a week',
    pets: 'Safe',
  },
];
