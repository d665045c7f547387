import { msg } from '@lit/localize';
import { useState, type ReactElement } from 'react';
import type { Face } from '../../rules/group.ts';
import { ActionCode } from '../../rules/problem.ts';
import type { Session } from '../../stores/session.ts';
import { useStyles } from '../common/use-styles.ts';
import { Sheet } from '../kit/sheet.tsx';
import { Switch } from '../kit/switch.tsx';
import { useAction } from '../kit/use-action.tsx';
import { PeoplePicker } from '../people/people-picker.tsx';
import styles from './groups.css';
import { PickerFooter } from './picker-footer.tsx';
import { TopicField } from './topic-field.tsx';

interface NewGroupProps {
  session: Session;
  onCreated: (conversationId: string) => void;
  onClose: () => void;
}

export function NewGroup({ session, onCreated, onClose }: NewGroupProps): ReactElement {
  useStyles(styles);
  const action = useAction(session);
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState<Face[]>([]);
  const [moderated, setModerated] = useState(false);
  const topic = typed.trim();
  const create = (): void =>
    void action.run(
      { title: msg('Couldn’t create the group'), code: ActionCode.StartConversation },
      async ({ groups }) => {
        const memberIds = chosen.map(({ id }) => id);
        onCreated(await groups.create(memberIds, { moderated, ...(topic && { topic }) }));
      },
    );
  return (
    <Sheet title={msg('New group')} part="new-group" onClose={onClose}>
      <div className="group-topic">
        <TopicField value={typed} onChange={setTyped} />
      </div>
      <PeoplePicker session={session} chosen={chosen} onChange={setChosen} />
      <div className="group-option">
        <Switch
          label={msg('Moderated')}
          hint={msg('Only admins add people, rename and pin.')}
          isOn={moderated}
          onChange={setModerated}
        />
      </div>
      <PickerFooter
        verb={msg('Create group')}
        action={action}
        memberCount={chosen.length + 1}
        isReady={chosen.length > 0 || topic !== ''}
        onSubmit={create}
      />
    </Sheet>
  );
}
