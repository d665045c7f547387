import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useCallback, useEffect, type ReactElement } from 'react';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { Avatar } from '../common/avatar.tsx';
import { ConnectionNotice, signedOutPlaceholder, unreachablePlaceholder } from '../common/client-status.tsx';
import { Loading, Placeholder, ProblemPlaceholder } from '../common/placeholder.tsx';
import { useOnScreen } from '../common/use-on-screen.ts';
import { describeProblem } from '../problem-text.ts';
import { ChatHeader } from './chat-header.tsx';
import { Composer } from './composer.tsx';
import { Transcript } from './transcript.tsx';

export interface ChatModel {
  pane: ChatPane;
  onClose: () => void;
  onReady: () => void;
}

const ChatBody = observer(({ pane }: { pane: ChatPane }): ReactElement => {
  const { client, conversationId: id, conversation, conversationProblem: problem, name } = pane;
  const signedOut = signedOutPlaceholder(client);
  if (signedOut) return signedOut;
  if (!id)
    return <Placeholder picture="chat" {...describeProblem({ kind: 'no-conversation' }, client.server)} />;
  if (problem)
    return (
      <ProblemPlaceholder problem={problem} server={client.server} onRetry={() => conversation?.retry()} />
    );

  const isEmpty = pane.rows.length === 0;
  const isLoaded = name !== undefined && conversation?.history?.isLoaded === true;
  let empty: ReactElement | undefined;
  if (isEmpty && isLoaded) {
    const detail = msg('No messages yet. Write one below to get started.');
    empty = (
      <Placeholder
        picture={<Avatar id={id} name={name} />}
        title={msg(str`Chat with ${name}`)}
        detail={detail}
      />
    );
  } else if (isEmpty) {
    empty = unreachablePlaceholder(client) ?? <Loading label={msg('Loading the conversation…')} />;
  }
  return (
    <>
      {(isLoaded || !isEmpty) && <ConnectionNotice client={client} />}
      <Transcript key={id} pane={pane} empty={empty} />
    </>
  );
});

export const ChatView = observer(
  ({ model: { pane, onClose, onReady } }: { model: ChatModel }): ReactElement => {
    const bodyRef = useOnScreen(useCallback((isOnScreen) => pane.update({ isOnScreen }), [pane]));
    useEffect(onReady, [onReady]);
    const hasConversation = pane.conversationId !== undefined;
    return (
      <>
        {(hasConversation || pane.options.isLauncher) && <ChatHeader pane={pane} onClose={onClose} />}
        <div className="body" ref={bodyRef}>
          <ChatBody pane={pane} />
        </div>
        {hasConversation && <Composer pane={pane} />}
      </>
    );
  },
);
