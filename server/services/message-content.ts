import sanitizeHtml from 'sanitize-html';
import { SANITIZER_OPTIONS } from '../../src/rules/markup-allowlist.ts';
import { typedText } from '../../src/rules/markup.ts';
import {
  exceedsByteLimit,
  exceedsCharacterLimit,
  MAX_MESSAGE_BYTES,
  MAX_MESSAGE_CHARACTERS,
} from '../../src/rules/message-length.ts';
import { isTextType, TEXT_TYPES } from '../../src/rules/message.ts';
import type { UserRow } from '../storage/schema.ts';
import { Refusal } from './refusal.ts';

export interface Content {
  type: string;
  content: string;
}

const SERVER_ONLY_TYPE = /^(?:ThreadActivity\/|Event\/|SystemMessage$|Notice$)/i;

function checkSize(content: string): void {
  if (exceedsByteLimit(content))
    throw new Refusal(413, `A message holds at most ${MAX_MESSAGE_BYTES} bytes.`);
}

/** Applies the rules for what `sender` may write. The result is what gets stored, and may be blank. */
export function checkContent(sender: UserRow, { type, content }: Content): Content & { isBlank: boolean } {
  if (SERVER_ONLY_TYPE.test(type)) throw new Refusal(403, `Only the server writes messages of type ${type}.`);
  if (!isTextType(type)) throw new Refusal(400, `messagetype: expected one of ${TEXT_TYPES.join(', ')}.`);
  checkSize(content);

  const holdsMarkup = type !== 'Text' && content.includes('<');
  const clean = { type, content: holdsMarkup ? sanitizeHtml(content, SANITIZER_OPTIONS) : content };
  // Closing its tags and escaping its text can make it larger.
  if (holdsMarkup) checkSize(clean.content);
  const text = typedText(clean);
  if (sender.kind !== 'bot' && exceedsCharacterLimit(text)) {
    throw new Refusal(400, `A message holds at most ${MAX_MESSAGE_CHARACTERS} characters.`);
  }
  const hasImage = holdsMarkup && clean.content.includes('<img ');
  return { ...clean, isBlank: text.trim() === '' && !hasImage };
}
