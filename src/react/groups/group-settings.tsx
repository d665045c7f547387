import { msg } from '@lit/localize';
import type { ReactElement } from 'react';
import { mayInGroup, type GroupSettings as Settings } from '../../rules/group.ts';
import type { Action } from '../kit/use-action.tsx';
import type { GroupProps } from './group-props.ts';
import { SavedSwitch } from '../kit/saved-switch.tsx';

export function GroupSettings(props: GroupProps & { isMuted: boolean; action: Action }): ReactElement {
  const { session, conversationId, group, isMuted, action } = props;
  const attempt = { title: msg('Couldn’t change the setting'), conversationId };
  const setting = (name: Exclude<keyof Settings, 'topic'>, label: string, hint: string): ReactElement => (
    <SavedSwitch
      label={label}
      hint={hint}
      isOn={group[name]}
      save={(isOn) => action.run(attempt, ({ groups }) => groups.configure(conversationId, name, isOn))}
    />
  );
  return (
    <>
      {mayInGroup('manage', group, session.user.isGuest) && (
        <>
          {setting('joiningEnabled', msg('Joining by link'), msg('Turn it off to pause every link.'))}
          {setting(
            'historyDisclosed',
            msg('History for new members'),
            msg('They can read earlier messages.'),
          )}
          {setting('moderated', msg('Moderated'), msg('Only admins add people, rename and pin.'))}
        </>
      )}
      <SavedSwitch
        label={msg('Mute')}
        hint={msg('No sounds or notifications for you.')}
        isOn={isMuted}
        save={(isOn) =>
          action.run(attempt, ({ conversations }) => conversations.mark(conversationId, 'muted', isOn))
        }
      />
    </>
  );
}
