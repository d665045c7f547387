import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useCallback, useEffect, useRef, type ReactElement } from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import { problemOf } from '../../rules/problem.ts';
import type { Client } from '../../stores/client.ts';
import { ConnectionNotice, signedOutPlaceholder, unreachablePlaceholder } from '../common/client-status.tsx';
import { Loading, Placeholder, ProblemPlaceholder } from '../common/placeholder.tsx';
import { useOnScreen } from '../common/use-on-screen.ts';
import { RecentRow } from './recent-row.tsx';

/** The next page is fetched while the end is still this far away. */
const LOAD_AHEAD_PX = 1000;

export interface RecentsModel {
  client: Client;
  onChoose: (conversationId: string, messageId?: number) => void;
  onReady: () => void;
}

const RecentsBody = observer(({ model: { client, onChoose } }: { model: RecentsModel }): ReactElement => {
  const list = useRef<VirtualizerHandle>(null);
  const conversations = client.session?.conversations;
  if (!conversations?.range.isLoaded) {
    const range = conversations?.range;
    const failed = range?.failure && (
      <ProblemPlaceholder
        problem={problemOf(range.failure)}
        server={client.server}
        onRetry={() => range.retry()}
      />
    );
    return (
      signedOutPlaceholder(client) ??
      unreachablePlaceholder(client) ??
      failed ?? <Loading label={msg('Loading conversations…')} />
    );
  }

  function loadNearEnd(): void {
    const { scrollSize = Infinity, scrollOffset = 0, viewportSize = 0 } = list.current ?? {};
    if (scrollSize - scrollOffset - viewportSize < LOAD_AHEAD_PX) conversations?.range.loadOlder();
  }

  return (
    <>
      <ConnectionNotice client={client} />
      {conversations.recents.length === 0 ? (
        <Placeholder
          picture="chat"
          title={msg('No conversations yet')}
          detail={msg('New messages will show up here.')}
        />
      ) : (
        <div className="scroller">
          <Virtualizer ref={list} as="ul" item="li" data={conversations.recents} onScroll={loadNearEnd}>
            {(conversation) => (
              <RecentRow
                key={conversation.id}
                client={client}
                conversation={conversation}
                onChoose={onChoose}
              />
            )}
          </Virtualizer>
        </div>
      )}
    </>
  );
});

export function RecentsView({ model }: { model: RecentsModel }): ReactElement {
  const { client, onReady } = model;
  const bodyRef = useOnScreen(useCallback((isShown) => client.setShown(model, isShown), [client, model]));
  useEffect(onReady, [onReady]);
  return (
    <>
      <div className="header" part="header">
        <h2>{msg('Conversations')}</h2>
      </div>
      <div className="body" ref={bodyRef}>
        <RecentsBody model={model} />
      </div>
    </>
  );
}
