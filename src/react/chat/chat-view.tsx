import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useCallback, useEffect, useState, type ReactElement } from 'react';
import type { ChatPane, PaneOptions } from '../../stores/chat-pane.ts';
import type { Conversation } from '../../stores/conversation.ts';
import { Avatar } from '../common/avatar.tsx';
import { ConnectionNotice, signedOutPlaceholder, unreachablePlaceholder } from '../common/client-status.tsx';
import { lazyView } from '../common/lazy-view.ts';
import { Loading, Placeholder, ProblemPlaceholder } from '../common/placeholder.tsx';
import { useOnScreen } from '../common/use-on-screen.ts';
import { describeProblem } from '../problem-text.ts';
import { ChatHeader } from './chat-header.tsx';
import { Composer } from './composer.tsx';
import { Transcript } from './transcript.tsx';

export interface ChatModel {
  pane: ChatPane;
  onChoose: (conversationId: string) => void;
  onClose: () => void;
  onReady: () => void;
}

const JoinGate = lazyView(async () => (await import('../groups/join-gate.tsx')).JoinGate);
const GroupDetails = lazyView(async () => (await import('../groups/group-details.tsx')).GroupDetails);
const PersonDetails = lazyView(async () => (await import('../people/person-details.tsx')).PersonDetails);
const StandingBar = lazyView(async () => (await import('../people/standing-bar.tsx')).StandingBar);

const ChatBody = observer(({ pane }: { pane: ChatPane }): ReactElement => {
  const { client, conversationId: id, conversation, conversationProblem: problem, name } = pane;
  const signedOut = signedOutPlaceholder(client);
  if (signedOut) return signedOut;
  const { target } = pane.options;
  if (target?.type === 'join' && client.session && (!id || problem?.kind === 'left'))
    return <JoinGate key={target.id} session={client.session} code={target.id} hasLeft={id !== undefined} />;
  if (problem?.kind === 'left' || problem?.kind === 'self')
    return <Placeholder picture="lock" {...describeProblem(problem, client.server)} />;
  if (problem)
    return <ProblemPlaceholder problem={problem} server={client.server} onRetry={() => pane.tryAgain()} />;
  if (!id) {
    if (!target)
      return <Placeholder picture="chat" {...describeProblem({ kind: 'no-conversation' }, client.server)} />;
    return unreachablePlaceholder(client) ?? <Loading label={msg('Loading the conversation…')} />;
  }

  const isEmpty = pane.rows.length === 0;
  const isLoaded = name !== undefined && conversation?.history?.isLoaded === true;
  let empty: ReactElement | undefined;
  if (isEmpty && isLoaded) {
    const detail = msg('No messages yet. Write one below to get started.');
    empty = (
      <Placeholder
        picture={
          <Avatar id={id} name={name} url={pane.options.avatarUrl} group={conversation.summary?.group} />
        }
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

function LegalLinks({ privacyUrl, termsUrl }: PaneOptions): ReactElement {
  const links = [
    [privacyUrl, msg('Privacy')],
    [termsUrl, msg('Terms')],
  ];
  return (
    <div className="legal" part="legal">
      {links.map(
        ([href, label]) =>
          href && (
            <a key={label} href={href} target="_blank" rel="noopener noreferrer">
              {label}
            </a>
          ),
      )}
    </div>
  );
}

export const ChatView = observer(
  ({ model: { pane, onChoose, onClose, onReady } }: { model: ChatModel }): ReactElement => {
    const bodyRef = useOnScreen(useCallback((isOnScreen) => pane.update({ isOnScreen }), [pane]));
    useEffect(onReady, [onReady]);
    const { conversationId: id, conversation, options } = pane;
    const { session } = pane.client;
    const { summary } = conversation ?? {};
    // A group that was refused to a stranger opens once they have been added.
    const isGroup = summary?.group !== undefined;
    useEffect(
      () => (isGroup && conversation?.failure ? conversation.retry() : undefined),
      [conversation, isGroup],
    );
    // It holds the conversation, so the panel does not stay open over another, or for the next user.
    const [detailed, setDetailed] = useState<Conversation>();
    const Details = summary?.group ? GroupDetails : PersonDetails;
    const hasDetails =
      summary && !options.hidesDetails && (summary.group ? !summary.group.hasLeft : !session?.user.isGuest);
    if (detailed && (detailed !== conversation || !hasDetails)) setDetailed(undefined);
    const hasStanding =
      summary && (summary.status !== 'Accepted' || summary.isBlocked || conversation?.isSealed);
    return (
      <>
        {(id !== undefined || options.isLauncher) && (
          <ChatHeader
            pane={pane}
            onClose={onClose}
            onDetails={hasDetails ? () => setDetailed(conversation) : undefined}
          />
        )}
        <div className="body" ref={bodyRef}>
          <ChatBody pane={pane} />
        </div>
        {session && conversation && hasStanding && !summary.group && (
          <StandingBar key={id} session={session} conversation={conversation} />
        )}
        {id !== undefined && !options.isReadOnly && <Composer pane={pane} />}
        {(options.privacyUrl ?? options.termsUrl) && <LegalLinks {...options} />}
        {session && detailed && hasDetails && (
          <Details
            session={session}
            conversation={detailed}
            onChoose={options.target ? undefined : onChoose}
            onClose={() => setDetailed(undefined)}
          />
        )}
      </>
    );
  },
);
