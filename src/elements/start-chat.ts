import { when } from 'mobx';
import type { Services } from '../api/services.ts';
import { asFailure } from '../rules/failure.ts';
import { isThreadId } from '../rules/ids.ts';
import { ActionCode } from '../rules/problem.ts';
import type { Target } from '../rules/target.ts';
import type { Client } from '../stores/client.ts';
import { VALUE_RULES, type ValueRule } from './attribute-values.ts';
import { fire } from './events.ts';
import { chatFor, OURS, type Tenancies } from './find-chat.ts';
import { unusable, type AttributeError } from './read-options.ts';

/** The keys may be in any letter case. */
export interface StartChatOptions {
  /** Read by the id rules, unless `conversationType` says what it is. With `newChat`, it may be a list. */
  conversationId: string | string[];
  conversationType?: 'person' | 'agent' | 'group' | 'join';
  style?: 'bubbles' | 'compact';
  title?: string;
  /** Also makes `title` the group's topic. */
  setConversationTopic?: boolean;
  /** Makes a new group of the people and bots in `conversationId`. */
  newChat?: boolean;
  /** Takes away the panel that the header opens. */
  disableAvatarClickAction?: boolean;
  /** Default: that of the page's first element. */
  server?: string;
}

function withKnownKeys(given: object): Partial<StartChatOptions> {
  const keys =
    'conversationId conversationType style title setConversationTopic newChat disableAvatarClickAction server';
  const values = new Map(Object.entries(given).map(([key, value]) => [key.toLowerCase(), value]));
  return Object.fromEntries(keys.split(' ').map((key) => [key, values.get(key.toLowerCase())]));
}

function idRule(type: string | undefined): ValueRule<Target> {
  const { contactId: person, botId: agent, threadId: group, joinLink: join, targetId } = VALUE_RULES;
  return (
    new Map(Object.entries({ person, agent, group, join })).get(`${type}`.trim().toLowerCase()) ?? targetId
  );
}

function read<T>(errors: AttributeError[], name: string, value: unknown, rule: ValueRule<T>): T | undefined {
  const text = typeof value === 'string' ? value.trim() : '';
  const parsed = rule.parse(text);
  if (parsed === undefined) errors.push(unusable(name, text, rule));
  return parsed;
}

async function servicesOf(client: Client): Promise<Services> {
  await when(() => client.session !== undefined || client.auth.state.name === 'SignedOut');
  if (!client.session) throw new Error('Nobody is signed in');
  return client.session.services();
}

export async function startChat(given: StartChatOptions, tenancies: Tenancies): Promise<void> {
  const { conversationId, conversationType, style, title, newChat, ...options } = withKnownKeys(
    Object(given),
  );
  const errors: AttributeError[] = [];
  const ids = newChat ? [conversationId].flat() : [conversationId];
  const targets = ids.flatMap((id) => read(errors, 'conversationId', id, idRule(conversationType)) ?? []);
  const variant = style && read(errors, 'style', style, VALUE_RULES.variant);
  const server = options.server && read(errors, 'server', options.server, VALUE_RULES.server);
  for (const { code, message } of errors) fire(document.documentElement, 'swc-error', { code, message });
  if (errors.some((error) => error.isVital)) return;

  let target = newChat ? undefined : targets[0];
  const lease = await chatFor(tenancies, server, target);
  if (!lease) return;
  try {
    const topic = options.setConversationTopic ? title : undefined;
    if (!target) {
      const { groups } = await servicesOf(lease.client);
      const memberIds = targets.map(({ id }) => id);
      target = { type: 'group', id: await groups.create(memberIds, { topic }) };
    }
    lease.direct({
      target,
      heading: topic ? undefined : title,
      variant,
      hidesDetails: options.disableAvatarClickAction,
    });
    if (topic && !newChat && isThreadId(target.id))
      await (await servicesOf(lease.client)).groups.configure(target.id, 'topic', topic);
  } catch (error) {
    const { message } = asFailure(error);
    fire(lease.tenant.element, 'swc-error', { code: ActionCode.StartConversation, message });
  }
}

export async function closeAllChats(tenancies: Tenancies): Promise<void> {
  for (const tenancy of await tenancies()) {
    const { element, chat } = tenancy.tenant;
    if (tenancy.options.launcher) chat?.hide();
    tenancy.current?.choose(undefined);
    if (element.hasAttribute(OURS)) element.remove();
  }
}
