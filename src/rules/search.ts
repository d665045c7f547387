export const MAX_QUERY_LENGTH = 100;

/** Accents, the vowel marks of Hebrew and Arabic, and what cannot be seen. */
const IGNORED = /[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]|\p{Default_Ignorable_Code_Point}/gu;
/** Most messages. They need none of the slow Unicode steps. */
const PLAIN_WORDS = /^[ -~]*$/;
/** Letters that Unicode does not take apart, and the quotes that a phone's keyboard puts in. */
const PLAIN_FORMS: Partial<Record<string, string>> = {
  ς: 'σ',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  æ: 'ae',
  œ: 'oe',
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
};

/** Text as it is compared in a search: letter case, accents and spacing make no difference. */
export function foldForSearch(text: string): string {
  if (PLAIN_WORDS.test(text)) return text.toLowerCase().replace(/ {2,}/g, ' ').trim();
  return text
    .normalize('NFKD')
    .toUpperCase()
    .toLowerCase()
    .replace(IGNORED, '')
    .replace(/\P{ASCII}/gu, (character) => PLAIN_FORMS[character] ?? character)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** A text matches when it holds every one of these. */
export function searchTerms(query: string): string[] {
  return [...new Set(foldForSearch(query).split(' ').filter(Boolean))];
}
