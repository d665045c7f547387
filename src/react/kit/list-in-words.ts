/** "Ann, Otto and Pia". The sentence around it is English, whatever the browser's language. */
export function listInWords(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}
