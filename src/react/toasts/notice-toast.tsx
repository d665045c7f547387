import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { Notice } from '../../stores/notice.ts';
import { Avatar } from '../common/avatar.tsx';
import { Icon } from '../common/icon.tsx';
import { noticeText } from './notice-text.ts';
import { Toast } from './toast.tsx';

const PARTS = { UnreadMessage: 'toast-message', Summary: 'toast-summary', Reminder: 'toast-reminder' };

interface NoticeToastProps {
  notice: Notice;
  myId: string;
  avatarUrl: string | undefined;
  onOpen: () => void;
  onIgnore: () => void;
}

export const NoticeToast = observer(
  ({ notice, myId, avatarUrl, onOpen, onIgnore }: NoticeToastProps): ReactElement => {
    const [first, second] = notice.conversations;
    const picture =
      first && !second ? (
        <Avatar id={first.id} name={first.summary?.name} group={first.summary?.group} url={avatarUrl} />
      ) : (
        <span className="emblem">
          <Icon name="chat" />
        </span>
      );
    return (
      <Toast
        part={PARTS[notice.type]}
        picture={picture}
        {...noticeText(notice, myId)}
        primary={{ label: msg('Open'), part: 'toast-open', run: onOpen }}
        secondary={{ label: msg('Ignore'), part: 'toast-ignore', run: onIgnore }}
      />
    );
  },
);
