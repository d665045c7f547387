import { msg, str } from '@lit/localize';
import { useState, type ReactElement } from 'react';
import type { Face } from '../../rules/group.ts';
import { isGuestId } from '../../rules/ids.ts';
import { ActionCode } from '../../rules/problem.ts';
import { Confirm } from '../kit/confirm.tsx';
import { Switch } from '../kit/switch.tsx';
import { useAction } from '../kit/use-action.tsx';
import type { GroupProps } from './group-props.ts';
import { TopicField } from './topic-field.tsx';

type QuestionProps = GroupProps & { onClose: () => void };

export function RenameGroup({ session, conversationId, group, onClose }: QuestionProps): ReactElement {
  const action = useAction(session);
  const [typed, setTyped] = useState(group.topic);
  const rename = (): void =>
    void action.run({ title: msg('Couldn’t rename the group'), conversationId }, async ({ groups }) => {
      if (typed.trim() !== group.topic) await groups.configure(conversationId, 'topic', typed.trim());
      onClose();
    });
  return (
    <Confirm title={msg('Rename group')} verb={msg('Save')} onConfirm={rename} {...{ action, onClose }}>
      <TopicField value={typed} onChange={setTyped} />
    </Confirm>
  );
}

export function RemoveMember(props: QuestionProps & { member: Face; hasLink: boolean }): ReactElement {
  const { session, conversationId, member, hasLink, onClose } = props;
  const action = useAction(session);
  const [couldReturn] = useState(hasLink && isGuestId(member.id));
  const [revokes, setRevokes] = useState(couldReturn);
  const attempt = {
    title: msg(str`Couldn’t remove ${member.name}`),
    code: ActionCode.RemoveMember,
    conversationId,
  };
  const remove = (): void =>
    void action.run(attempt, async ({ groups }) => {
      // The link goes first, so there is no moment in which they could come back by it.
      if (revokes) await groups.revokeLinks(conversationId);
      await groups.remove(conversationId, member.id);
      onClose();
    });
  return (
    <Confirm
      title={msg(str`Remove ${member.name}?`)}
      detail={msg('They will no longer see this group or its messages.')}
      verb={msg('Remove')}
      isDangerous
      onConfirm={remove}
      {...{ action, onClose }}
    >
      {couldReturn && (
        <Switch
          label={msg('Also revoke the join link')}
          hint={msg('With it, they could return as a new guest.')}
          isOn={revokes}
          onChange={setRevokes}
        />
      )}
    </Confirm>
  );
}

export function StepDown({ session, conversationId, onClose }: QuestionProps): ReactElement {
  const action = useAction(session);
  const stepDown = (): void =>
    void action.run({ title: msg('Couldn’t change your role'), conversationId }, ({ groups }) =>
      groups.setRole(conversationId, session.user.id, 'user').then(onClose),
    );
  return (
    <Confirm
      title={msg('Step down as admin?')}
      detail={msg('Only another admin can make you one again.')}
      verb={msg('Step down')}
      onConfirm={stepDown}
      {...{ action, onClose }}
    />
  );
}

export function RevokeLinks({ session, conversationId, onClose }: QuestionProps): ReactElement {
  const action = useAction(session);
  const revoke = (): void =>
    void action.run({ title: msg('Couldn’t revoke the link'), conversationId }, ({ groups }) =>
      groups.revokeLinks(conversationId).then(onClose),
    );
  return (
    <Confirm
      title={msg('Revoke the join link?')}
      detail={msg('Every link made so far stops working. Those who have joined stay.')}
      verb={msg('Revoke')}
      isDangerous
      onConfirm={revoke}
      {...{ action, onClose }}
    />
  );
}

export function LeaveGroup(props: QuestionProps & { successor: Face | undefined }): ReactElement {
  const { session, conversationId, successor, onClose } = props;
  const action = useAction(session);
  const attempt = { title: msg('Couldn’t leave the group'), code: ActionCode.RemoveMember, conversationId };
  const leave = (): void =>
    void action.run(attempt, ({ groups }) => groups.remove(conversationId, session.user.id).then(onClose));
  return (
    <Confirm
      title={msg('Leave this group?')}
      detail={
        successor
          ? msg(str`You will no longer see its messages, and ${successor.name} will become its admin.`)
          : msg('You will no longer see its messages.')
      }
      verb={msg('Leave')}
      isDangerous
      onConfirm={leave}
      {...{ action, onClose }}
    />
  );
}
