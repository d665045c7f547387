import { msg } from '@lit/localize';
import { RECORDING_TYPE, type Message } from '../../rules/message.ts';
import { excerpt } from '../../rules/quote.ts';
import { standInText } from '../common/stand-in-text.ts';

/** Any message in a few words, whatever its kind. */
export function messageLine(message: Message): string {
  if (message.type === RECORDING_TYPE && !message.isDeleted) return msg('Call recording');
  return standInText(message) ?? excerpt(message);
}
