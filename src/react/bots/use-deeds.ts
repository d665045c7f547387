import { msg } from '@lit/localize';
import type { Deed } from '../../rules/card-action.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import type { Session } from '../../stores/session.ts';
import { useAction, type Action } from '../kit/use-action.tsx';

export interface Deeds {
  action: Action;
  /** Resolves to whether it worked. */
  perform(deed: Deed): Promise<boolean>;
  /** Gives the bot's answer to `use`, which throws if it cannot use it. */
  invoke(name: string, value: unknown, use: (status: number, body: unknown) => void): Promise<boolean>;
}

/** What the buttons of one bot's message do. */
export function useDeeds(pane: ChatPane, session: Session, botId: string): Deeds {
  const action = useAction(session);
  const { conversationId = botId } = pane;
  const attempt = { title: msg('That didn’t go through'), conversationId };
  const post = (fields: object): Promise<boolean> =>
    action.run(attempt, async ({ bots }) => {
      await bots.send(botId, conversationId, { type: 'message', ...fields });
      // As after typing: the bot's answer will come at the end.
      pane.update({ isAtNewest: true });
    });
  return {
    action,
    async perform(deed) {
      if (deed.kind === 'open') window.open(deed.href, '_blank', 'noopener,noreferrer');
      if (deed.kind === 'call') pane.call?.(deed.target);
      if (deed.kind === 'post')
        return post({ text: deed.text, value: deed.value, displayText: deed.displayText });
      if (deed.kind !== 'say') return true;
      // In a group a bot hears no plain message, so this one is addressed to it.
      const isQueued = conversationId === botId && !pane.send(deed.text);
      return isQueued || post({ text: deed.text, displayText: deed.text });
    },
    invoke: (name, value, use) =>
      action.run(attempt, async ({ bots }) => {
        const { status, body } = await bots.invoke(botId, conversationId, name, value);
        use(status, body);
      }),
  };
}
