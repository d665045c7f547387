import { foldForSearch } from './search.ts';

/** An excerpt keeps about this many characters before its first match, and has this many in all. */
const LEAD_LENGTH = 16;
const EXCERPT_LENGTH = 200;

const segmenter = new Intl.Segmenter();

export interface Stretch {
  text: string;
  isMatch: boolean;
}

/** Each character as a person counts them, and whether a term covers any of it. */
function characters(text: string, terms: readonly string[]): Stretch[] {
  const all = Array.from(segmenter.segment(text), ({ segment }) => ({ text: segment, isMatch: false }));
  const folded = all.map((character) => (character.text.trim() ? foldForSearch(character.text) : ' '));
  // Folding changes lengths, as from "ß" to "ss", so each folded unit remembers where it came from.
  const sources = all.flatMap((character, index) =>
    Array<Stretch>(folded[index]?.length ?? 0).fill(character),
  );
  const whole = folded.join('');
  for (const term of terms.filter(Boolean)) {
    for (let at = whole.indexOf(term); at >= 0; at = whole.indexOf(term, at + term.length))
      for (const character of sources.slice(at, at + term.length)) character.isMatch = true;
  }
  return all;
}

function joined(all: Stretch[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const character of all) {
    const last = stretches.at(-1);
    if (last?.isMatch === character.isMatch) last.text += character.text;
    else stretches.push(character);
  }
  return stretches;
}

/** All of `text`, cut where a match starts or ends. `terms` come from `searchTerms`. */
export function markMatches(text: string, terms: readonly string[]): Stretch[] {
  return terms.length === 0 ? [{ text, isMatch: false }] : joined(characters(text, terms));
}

/** The same for a long text, from shortly before its first match, at the start of a word if there is one. */
export function markedExcerpt(text: string, terms: readonly string[]): Stretch[] {
  const all = characters(text, terms);
  const first = all.findIndex(({ isMatch }) => isMatch);
  if (first <= LEAD_LENGTH) return joined(all.slice(0, EXCERPT_LENGTH));
  const earliest = first - LEAD_LENGTH;
  const start = earliest + 1 + all.slice(earliest, first).findIndex((character) => character.text === ' ');
  return joined([{ text: '…', isMatch: false }, ...all.slice(start, start + EXCERPT_LENGTH)]);
}
