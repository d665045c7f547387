import type { Face } from './group.ts';
import { withoutPrefix } from './ids.ts';
import { escapeAttribute, escapeMarkup, EVERYONE_ID } from './markup.ts';
import { exceedsCharacterLimit } from './message-length.ts';

/** Code and web addresses, where an `@` means something else. */
const OTHER_USES = String.raw`(?<!\x60)(\x60+)(?!\x60)[^]*?(?<!\x60)\1(?!\x60)|^\x60{3}[^]*|^~{3}[^]*?(?:^~{3}|$(?![^]))|(?<![\w.-])(?:[a-z]+://|www\.|[\w.-]+\.[a-z]{2,}(?::\d+)?[/?#])\S*`;
/** An `@` that follows a word is an e-mail address's. */
const AT = String.raw`(?<![\p{sc=Latn}\d][_.+-]{0,3}|[/@\\])@`;
const IN_BRACKETS = String.raw`@\(((?:[^()\n]|\([^()\n]*\))+)\)`;
/** It ends before any punctuation. */
const BARE = String.raw`${AT}(?=([\p{L}\p{M}\p{N}.,:_-]*[\p{L}\p{M}\p{N}]))\3(?!@)`;
const MENTION = new RegExp(`${OTHER_USES}|${IN_BRACKETS}|${BARE}`, 'gmu');

const MAX_QUERY_LENGTH = 40;
const UNFINISHED = new RegExp(String.raw`${AT}\(?((?![\s(])[^@()\n]{0,${MAX_QUERY_LENGTH}})$`, 'u');
export const MAX_SUGGESTIONS = 6;

function fold(name: string): string {
  return name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

/** By user name, else by display name, else by first name. A name that two people share means neither. */
function whoIs(typed: string, people: readonly Face[]): Face | undefined {
  const wanted = fold(typed);
  const namings = [
    ({ id }: Face) => (id === EVERYONE_ID ? 'all' : withoutPrefix(id)),
    ({ name }: Face) => fold(name),
    ({ name }: Face) => fold(name).split(' ')[0],
  ];
  const found = namings
    .map((naming) => people.filter((person) => naming(person) === wanted))
    .find((matches) => matches.length > 0);
  return found?.length === 1 ? found[0] : undefined;
}

/** Typed text as `RichText`, with each `@name` and `@(Display Name)` as a mention. Earlier lists are asked first. */
export function writeMentions(text: string, ...lists: (readonly Face[])[]): string {
  const pieces: { typed: string; name: string; id?: string }[] = [];
  let position = 0;
  const addTextUpTo = (end: number): void => {
    const typed = text.slice(position, end);
    pieces.push({ typed, name: typed });
  };
  for (const { 0: whole, 2: inBrackets, 3: bare, index } of text.matchAll(MENTION)) {
    const typed = inBrackets ?? bare;
    const person = typed && lists.map((people) => whoIs(typed, people)).find(Boolean);
    if (!person) continue;
    addTextUpTo(index);
    pieces.push({ typed, ...person });
    position = index + whole.length;
  }
  addTextUpTo(text.length);
  // Full names must not take a message over the limit that it met as typed.
  const form = exceedsCharacterLimit(pieces.map(({ name }) => name).join('')) ? 'typed' : 'name';
  return pieces
    .map(({ id, [form]: words }) =>
      id ? `<at id="${escapeAttribute(id)}">${escapeMarkup(words)}</at>` : escapeMarkup(words),
    )
    .join('');
}

/** What to type so as to mention `person`, and nobody else among `people`. */
export function mentionText(person: Face, people: readonly Face[]): string {
  const byName = `@(${person.name})`;
  const isClear = writeMentions(byName, people).startsWith(`<at id="${escapeAttribute(person.id)}">`);
  const isWhole = new RegExp(`^${IN_BRACKETS}$`).test(byName) && !person.name.includes('`');
  if (isClear && isWhole) return byName;
  return `@(${person.id === EVERYONE_ID ? 'all' : withoutPrefix(person.id)})`;
}

/** The mention that is being typed at `caret`: where its `@` is, and what follows. */
export function unfinishedMention(text: string, caret: number): { start: number; query: string } | undefined {
  const match = UNFINISHED.exec(text.slice(0, caret));
  if (!match) return undefined;
  const isOtherUse = [...text.matchAll(new RegExp(OTHER_USES, 'gmu'))].some(
    ({ 0: whole, index }) => index <= match.index && match.index < index + whole.length,
  );
  return isOtherUse ? undefined : { start: match.index, query: match[1] ?? '' };
}

/** Those with a word in their name that starts with `query`, whatever its case and accents. */
export function suggestMentions(query: string, people: readonly Face[]): Face[] {
  const plain = (words: string): string => ` ${words.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()}`;
  // After a space the mention may be over, and Enter must then send.
  if (/\s$/.test(query)) return [];
  return people
    .filter(({ id, name }) => [name, withoutPrefix(id)].some((words) => plain(words).includes(plain(query))))
    .slice(0, MAX_SUGGESTIONS);
}
