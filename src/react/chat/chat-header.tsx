import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import { isBotId, isGuestId } from '../../rules/ids.ts';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { Avatar } from '../common/avatar.tsx';
import { Icon } from '../common/icon.tsx';

function whoItIs(id: string): string | undefined {
  if (isBotId(id)) return msg('Automated assistant');
  return isGuestId(id) ? msg('Visitor') : undefined;
}

export const ChatHeader = observer(
  ({ pane, onClose }: { pane: ChatPane; onClose: () => void }): ReactElement => {
    const { conversationId: id, name, options } = pane;
    const subtitle = id && name && (options.heading ? name : whoItIs(id));
    return (
      <div className="header" part="header">
        {id && <Avatar id={id} name={name} />}
        <div className="titles">
          <h2 className="one-line">
            <bdi>{options.heading ?? name ?? msg('Chat')}</bdi>
          </h2>
          {subtitle && (
            <p className="one-line">
              <bdi>{subtitle}</bdi>
            </p>
          )}
        </div>
        {options.isLauncher && (
          <button type="button" className="close" part="close" aria-label={msg('Close')} onClick={onClose}>
            <Icon name="close" />
          </button>
        )}
      </div>
    );
  },
);
