import { encodeId, ServicePath } from '../../protocol/paths.ts';
import {
  CONTACT_PAGE_SIZE,
  CONTINUATION_HEADER,
  type ContactPage,
  type InviteList,
  type WireContact,
} from '../../protocol/people-wire.ts';
import type { AuthorizedHttp } from '../authorized-http.ts';
import { CLIENT_VERSION } from '../http-client.ts';
import type { ContactChanges, ContactService } from '../services.ts';
import { actor } from './actor.ts';

const SELF = `${ServicePath.ContactUsers}/SELF`;

async function fetchChanges(
  http: AuthorizedHttp,
  since: string | undefined,
  signal: AbortSignal,
): Promise<ContactChanges> {
  const query = { reason: 'default', page_size: CONTACT_PAGE_SIZE, delta: since && '' };
  const all: WireContact[] = [];
  for (let continuation: string | null = null; ;) {
    const headers: Record<string, string> = {
      ...(since && { ETag: since }),
      ...(continuation && { [CONTINUATION_HEADER]: continuation }),
    };
    const page = await http.request<ContactPage>(SELF, { query, headers, signal });
    all.push(...page.body.contacts);
    continuation = page.headers.get(CONTINUATION_HEADER);
    if (continuation) continue;

    const { scope, blocklist, groups } = page.body;
    const { invite_list: invites } = (await http.request<InviteList>(`${SELF}/invites`, { signal })).body;
    // Someone who changed while the pages were being read is on two of them, and the later holds.
    const latest = [...new Map(all.map((contact) => [contact.mri, contact])).values()];
    return {
      isWhole: scope === 'full',
      contacts: latest
        .filter((contact) => !contact.deleted)
        .map(({ mri, display_name: name, authorized, favorite }) => ({
          id: mri,
          name,
          isAccepted: authorized,
          isFavorite: favorite === true,
        })),
      removedIds: latest.flatMap((contact) => (contact.deleted ? contact.mri : [])),
      blocked: blocklist.map(({ mri, display_name: name }) => ({ id: mri, name })),
      groups: groups.map(({ id, name, contacts }) => ({ id, name, contactIds: contacts })),
      invites: invites.map(({ mri, displayname, invites: [first] }) => ({
        id: mri,
        name: displayname,
        greeting: first?.message ?? '',
      })),
      since: page.headers.get('etag') ?? '',
    };
  }
}

export function contactService(http: AuthorizedHttp): ContactService {
  const act = actor(http);
  const path = (folder: string, id: string): string => `${SELF}/${folder}/${encodeId(id)}`;
  return {
    changes: (since, signal) => fetchChanges(http, since, signal),
    invite: (mri, greeting) => act('POST', `${SELF}/contacts`, { body: { mri, greeting } }),
    accept: (id) => act('PUT', `${path('invites', id)}/accept`),
    decline: (id) => act('PUT', `${path('invites', id)}/decline`),
    remove: (id) => act('DELETE', path('contacts', id)),
    setFavorite: (id, isOn) => act(isOn ? 'PUT' : 'DELETE', path('contacts/favorites', id)),
    block: (id, reason) =>
      act('PUT', path('contacts/blocklist', id), {
        body: {
          delete_contact: false,
          report_abuse: reason !== undefined,
          ui_version: CLIENT_VERSION,
          reason,
        },
      }),
    unblock: (id) => act('DELETE', path('contacts/blocklist', id)),
    createGroup: async (name) =>
      (await http.request<{ id: string }>(`${SELF}/groups`, { method: 'POST', body: { name } })).body.id,
    renameGroup: (groupId, name) => act('PUT', path('groups', groupId), { body: { name } }),
    deleteGroup: (groupId) => act('DELETE', path('groups', groupId)),
    setInGroup: (groupId, contactId, isIn) =>
      act(isIn ? 'PUT' : 'DELETE', `${path('groups', groupId)}/contacts/${encodeId(contactId)}`),
  };
}
