/** These ids only need to differ from one another. They are not secrets. */

export function newGuid(random: () => number): string {
  return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', () => Math.floor(random() * 16).toString(16));
}

/** Digits only, as other clients expect, and too long to be mistaken for a server's message id. */
export function newClientId(random: () => number): string {
  return Array.from({ length: 18 }, (_, index) => (index === 0 ? 1 : Math.floor(random() * 10))).join('');
}
