import { msg } from '@lit/localize';
import { useState, type ReactElement } from 'react';
import type { Face } from '../../rules/group.ts';
import { isBotId } from '../../rules/ids.ts';
import { ActionCode } from '../../rules/problem.ts';
import { Sheet } from '../kit/sheet.tsx';
import { useAction } from '../kit/use-action.tsx';
import { PeoplePicker } from '../people/people-picker.tsx';
import type { GroupProps } from './group-props.ts';
import { PickerFooter } from './picker-footer.tsx';

export function AddMembers(props: GroupProps & { members: Face[]; onClose: () => void }): ReactElement {
  const { session, conversationId, group, members, onClose } = props;
  const action = useAction(session);
  const [chosen, setChosen] = useState<Face[]>([]);
  const ids = chosen.map(({ id }) => id);

  function add(): void {
    const attempt = ids.every(isBotId)
      ? { title: msg('Couldn’t add the bot'), code: ActionCode.AddBot }
      : { title: msg('Couldn’t add them to the group'), code: ActionCode.AddMember };
    void action.run({ ...attempt, conversationId }, ({ groups }) =>
      groups.add(conversationId, ids).then(onClose),
    );
  }

  return (
    <Sheet title={msg('Add people')} part="add-members" onClose={onClose}>
      <PeoplePicker
        session={session}
        chosen={chosen}
        onChange={setChosen}
        excludedIds={members.map(({ id }) => id)}
      />
      <p className="group-note">
        {group.historyDisclosed
          ? msg('They will see earlier messages.')
          : msg('They won’t see earlier messages.')}
      </p>
      <PickerFooter
        verb={msg('Add to group')}
        action={action}
        memberCount={group.memberCount + ids.length}
        isReady={ids.length > 0}
        onSubmit={add}
      />
    </Sheet>
  );
}
