/** Each character that a pattern matches becomes `#`. All see the text as typed, so one cannot spoil another's match. */
export function applyMasks(text: string, masks: readonly RegExp[]): string {
  const hidden = new Uint8Array(text.length);
  for (const mask of masks)
    for (const { 0: match, index } of text.matchAll(mask)) hidden.fill(1, index, index + match.length);
  return text.replace(/./gsu, (character, index: number) => (hidden[index] ? '#' : character));
}
