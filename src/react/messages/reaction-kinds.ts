import { msg } from '@lit/localize';
import type { Message } from '../../rules/message.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import type { Action } from '../kit/use-action.tsx';

export interface ReactionKind {
  key: string;
  symbol: string;
  name: string;
}

export function reactionKinds(): ReactionKind[] {
  return [
    { key: 'like', symbol: '👍', name: msg('Like') },
    { key: 'heart', symbol: '❤️', name: msg('Heart') },
    { key: 'laugh', symbol: '😂', name: msg('Laugh') },
    { key: 'surprised', symbol: '😮', name: msg('Surprised') },
    { key: 'sad', symbol: '😢', name: msg('Sad') },
    { key: 'angry', symbol: '😠', name: msg('Angry') },
  ];
}

/** Other clients have more keys. One that starts with an emoji's code, as `1f389_party` does, shows it; any other shows as a word. */
export function reactionKind(key: string): ReactionKind {
  const [, code, words = key] = /^([\da-f]{4,5})_(.+)/.exec(key) ?? [];
  const coded = code ? String.fromCodePoint(parseInt(code, 16)) : '';
  const name = words.replaceAll('_', ' ');
  const symbol = /\p{Extended_Pictographic}/u.test(coded) ? coded : name;
  return reactionKinds().find((kind) => kind.key === key) ?? { key, symbol, name };
}

export function hasReacted({ client }: ChatPane, { reactions = [] }: Message, key: string): boolean {
  const myId = client.session?.user.id ?? '';
  return reactions.some((reaction) => reaction.key === key && reaction.userIds.includes(myId));
}

export function toggleReaction(pane: ChatPane, action: Action, message: Message, key: string): void {
  const { conversationId = '' } = pane;
  void action.run({ title: msg('Couldn’t change your reaction'), conversationId }, ({ messages }) =>
    messages.react(conversationId, message.id, key, !hasReacted(pane, message, key)),
  );
}
