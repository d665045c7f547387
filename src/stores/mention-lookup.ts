import { when } from 'mobx';
import type { Face } from '../rules/group.ts';
import { isThreadId } from '../rules/ids.ts';
import { EVERYONE_ID } from '../rules/markup.ts';
import { writeMentions } from '../rules/mentions.ts';
import type { Client } from './client.ts';
import { Rosters } from './rosters.ts';
import type { Session } from './session.ts';

/** Whom a message there can mention, as far as is known yet. */
export function mentionable(session: Session | undefined, id: string, wordForAll: string): Face[] {
  if (!isThreadId(id)) return [];
  const members = session?.feature(Rosters).of(id).roster?.members ?? [];
  return [...members, { id: EVERYONE_ID, name: wordForAll }];
}

/** False while the roster is on its way, or waits for a connection that a message would have to wait for too. */
export function isRosterSettled(session: Session | undefined, id: string): boolean {
  if (!session) return false;
  if (!isThreadId(id) || session.conversations.find(id)?.summary?.group?.hasLeft) return true;
  const { roster, failure } = session.feature(Rosters).of(id);
  return roster !== undefined || (failure !== undefined && session.connection.state === 'online');
}

/** The content for an item that is held in the outbox, once its group's members are known. */
export async function withMentions(
  client: Client,
  clientId: string,
  text: string,
  wordForAll: string,
): Promise<string> {
  const groupId = (): string =>
    client.unsent.outbox.items.find((item) => item.clientId === clientId)?.conversationId ?? '';
  await when(() => !groupId() || isRosterSettled(client.session, groupId()));
  return writeMentions(text, mentionable(client.session, groupId(), wordForAll));
}
