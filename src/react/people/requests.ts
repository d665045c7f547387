import { msg, str } from '@lit/localize';
import type { Face } from '../../rules/group.ts';
import type { Action } from '../kit/use-action.tsx';

export function answerInvitation(action: Action, { id }: Face, answer: 'accept' | 'decline'): void {
  const title =
    answer === 'accept' ? msg('Couldn’t accept the invitation') : msg('Couldn’t decline the invitation');
  if (!action.isBusy) void action.run({ title, conversationId: id }, ({ contacts }) => contacts[answer](id));
}

export function unblock(action: Action, { id, name }: Face): void {
  const attempt = { title: msg(str`Couldn’t unblock ${name}`), conversationId: id };
  void action.run(attempt, ({ contacts }) => contacts.unblock(id));
}

export function setMark(
  action: Action,
  id: string,
  mark: 'favorite' | 'pinned' | 'muted',
  isOn: boolean,
): Promise<boolean> {
  const attempt = { title: msg('Couldn’t change the conversation'), conversationId: id };
  return action.run(attempt, ({ conversations }) => conversations.mark(id, mark, isOn));
}

export function setInGroup(
  action: Action,
  groupId: string,
  contactId: string,
  isIn: boolean,
): Promise<boolean> {
  const attempt = { title: msg('Couldn’t change the contact group') };
  return action.run(attempt, ({ contacts }) => contacts.setInGroup(groupId, contactId, isIn));
}
