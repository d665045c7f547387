import { msg } from '@lit/localize';
import { useRef, useState, type ReactElement } from 'react';
import { Icon } from '../common/icon.tsx';
import { copyText } from '../kit/copy-text.ts';
import type { Action } from '../kit/use-action.tsx';
import type { GroupProps } from './group-props.ts';
import { RevokeLinks } from './group-questions.tsx';
import { ICONS } from './icons.ts';

export function JoinLink({
  link,
  action,
  ...props
}: GroupProps & { link: string | undefined; action: Action }): ReactElement {
  const { conversationId, group } = props;
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<{ link: string; didWork: boolean }>();
  const [isRevoking, setRevoking] = useState(false);

  function make(): void {
    if (action.isBusy) return;
    void action.run({ title: msg('Couldn’t make a link'), conversationId }, async ({ groups }) => {
      await groups.makeLink(conversationId);
      if (!group.joiningEnabled) await groups.configure(conversationId, 'joiningEnabled', true);
    });
  }
  async function copyLink(): Promise<void> {
    if (!link) return;
    const didWork = await copyText(link);
    if (!didWork) field.current?.focus();
    setCopied({ link, didWork });
  }
  function note(): string {
    if (!link) return msg('Anyone with the link can join, even without an account.');
    if (!group.joiningEnabled) return msg('The link won’t work while joining is off.');
    if (copied?.link !== link) return msg('Anyone with the link can join, even without an account.');
    return copied.didWork ? msg('Link copied.') : msg('The link is selected, ready for you to copy.');
  }

  return (
    <div className="join-link" part="join-link">
      {link && (
        <input
          ref={field}
          className="input"
          dir="ltr"
          aria-label={msg('Join link')}
          readOnly
          value={link}
          onFocus={({ target }) => target.select()}
        />
      )}
      <div className="buttons">
        {/* One button for both, so the focus is on Copy once the link is there. */}
        <button type="button" className="button primary" onClick={link ? () => void copyLink() : make}>
          <Icon path={ICONS.link} />
          {link ? msg('Copy link') : msg('Create a link')}
        </button>
        {link && (
          <>
            <button type="button" className="button" aria-disabled={action.isBusy} onClick={make}>
              {msg('New link')}
            </button>
            <button type="button" className="button is-dangerous" onClick={() => setRevoking(true)}>
              {msg('Revoke')}
            </button>
          </>
        )}
      </div>
      <output dir="auto">{note()}</output>
      {isRevoking && <RevokeLinks {...props} onClose={() => setRevoking(false)} />}
    </div>
  );
}
