import { randomUUID } from 'node:crypto';
import {
  deleteContactGroup,
  listContactGroups,
  listContacts,
  saveContactGroup,
  type ContactKey,
  type NamedContact,
} from '../storage/contacts.ts';
import type { ContactGroupRow, Db, UserRow } from '../storage/schema.ts';
import type { Context } from './context.ts';
import { Refusal } from './refusal.ts';
import { pairOf, type Relations } from './relations.ts';

export const MAX_CONTACT_GROUPS = 100;

export interface ContactRequest {
  /** The version that the caller has, for a delta. */
  since: number | undefined;
  continuation: string | undefined;
  pageSize: number;
  /** Only these. */
  contactIds?: string[];
}

export interface ContactListing {
  isDelta: boolean;
  /** With those who have left the list, in a delta. */
  contacts: NamedContact[];
  blocked: NamedContact[];
  groups: ContactGroupRow[];
  version: number;
  continuation: string | undefined;
}

export function isInList({ state }: Pick<NamedContact, 'state'>): boolean {
  return state === 'accepted' || state === 'inviting';
}

function withContact(group: ContactGroupRow, contactId: string, isIn: boolean): ContactGroupRow {
  const ids: string[] = JSON.parse(group.contactIds);
  return {
    ...group,
    contactIds: JSON.stringify(ids.filter((id) => id !== contactId).concat(isIn ? contactId : [])),
  };
}

export async function dropFromContactGroups(db: Db, { ownerId, contactId }: ContactKey): Promise<void> {
  for (const group of await listContactGroups(db, ownerId)) {
    const changed = withContact(group, contactId, false);
    if (changed.contactIds !== group.contactIds) await saveContactGroup(db, changed);
  }
}

function readContinuation(text: string): { droppedAfter: number; after: number } {
  const [, droppedAfter, after] = /^(\d{1,15})\.(\d{1,15})$/.exec(text) ?? [];
  if (!after) throw new Refusal(400, 'The continuation token is not one that this server gave out.');
  return { droppedAfter: Number(droppedAfter), after: Number(after) };
}

/** Reading one's contacts, and sorting them into groups. */
export class ContactList {
  constructor(
    private readonly context: Context,
    private readonly relations: Relations,
  ) {}

  /** A version from the future, as after a restore from a backup, gets the whole list. */
  async read(
    user: UserRow,
    { since, continuation, pageSize, contactIds }: ContactRequest,
  ): Promise<ContactListing> {
    const { db } = this.context.database;
    const version = user.contactsVersion;
    const isDelta = since !== undefined && since <= version;
    const start = isDelta ? { after: since, droppedAfter: since } : { after: 0, droppedAfter: version };
    const changed = continuation ? readContinuation(continuation) : start;
    const rows = await listContacts(db, user.id, { changed, contactIds, limit: pageSize + 1 });
    const contacts = rows.slice(0, pageSize);
    return {
      isDelta,
      contacts,
      blocked: await listContacts(db, user.id, { match: { isBlocked: 1 } }),
      groups: await listContactGroups(db, user.id),
      version,
      continuation:
        rows.length > pageSize ? `${changed.droppedAfter}.${contacts.at(-1)?.version}` : undefined,
    };
  }

  invitations(user: UserRow): Promise<NamedContact[]> {
    return listContacts(this.context.database.db, user.id, { match: { state: 'invited' } });
  }

  /** The same name again gives the same group, so a retry makes no second one. */
  createGroup(user: UserRow, name: string): Promise<ContactGroupRow> {
    return this.context.database.write(async (transaction) => {
      const groups = await listContactGroups(transaction.db, user.id);
      const existing = groups.find((group) => group.name.toLowerCase() === name.toLowerCase());
      if (existing) return existing;
      if (groups.length >= MAX_CONTACT_GROUPS)
        throw new Refusal(409, `You can have at most ${MAX_CONTACT_GROUPS} contact groups.`);
      const group = { ownerId: user.id, id: randomUUID(), name, contactIds: '[]' };
      await saveContactGroup(transaction.db, group);
      await this.relations.announce(transaction, user.id);
      return group;
    });
  }

  renameGroup(user: UserRow, id: string, name: string): Promise<void> {
    return this.changeGroup(user, id, (db, group, all) => {
      if (all.some((other) => other !== group && other.name.toLowerCase() === name.toLowerCase()))
        throw new Refusal(409, `You already have a contact group named "${name}".`);
      return saveContactGroup(db, { ...group, name });
    });
  }

  deleteGroup(user: UserRow, id: string): Promise<void> {
    return this.changeGroup(user, id, deleteContactGroup);
  }

  setInGroup(user: UserRow, id: string, contactId: string, isIn: boolean): Promise<void> {
    return this.changeGroup(user, id, async (db, group) => {
      if (isIn && !isInList((await pairOf(db, user.id, contactId)).mine))
        throw new Refusal(404, `"${contactId}" is not one of your contacts.`);
      await saveContactGroup(db, withContact(group, contactId, isIn));
    });
  }

  private changeGroup(
    user: UserRow,
    id: string,
    work: (db: Db, group: ContactGroupRow, all: ContactGroupRow[]) => Promise<void>,
  ): Promise<void> {
    return this.context.database.write(async (transaction) => {
      const all = await listContactGroups(transaction.db, user.id);
      const group = all.find((candidate) => candidate.id === id);
      if (!group) throw new Refusal(404, 'There is no such contact group.');
      await work(transaction.db, group, all);
      await this.relations.announce(transaction, user.id);
    });
  }
}
