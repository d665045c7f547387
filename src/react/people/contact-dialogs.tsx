import { msg, str } from '@lit/localize';
import type { ReactElement } from 'react';
import { MAX_CONTACT_GROUP_NAME_LENGTH, MAX_GREETING_LENGTH } from '../../rules/contact-book.ts';
import type { Face } from '../../rules/group.ts';
import type { ContactGroup } from '../../stores/contacts.ts';
import type { Session } from '../../stores/session.ts';
import { Confirm } from '../kit/confirm.tsx';
import { useAction } from '../kit/use-action.tsx';
import { TextPrompt } from './text-prompt.tsx';

interface DialogProps {
  session: Session;
  onClose: () => void;
}

export function AddContact({
  person: { id, name },
  ...dialog
}: DialogProps & { person: Face }): ReactElement {
  return (
    <TextPrompt
      {...dialog}
      title={msg(str`Add ${name} to your contacts`)}
      detail={msg('They get an invitation with your greeting.')}
      label={msg('Greeting')}
      verb={msg('Send invitation')}
      initial={msg('Hi! I’d like to add you as a contact.')}
      maxLength={MAX_GREETING_LENGTH}
      onSubmit={(greeting, action) =>
        action.run({ title: msg('Couldn’t send the invitation'), conversationId: id }, ({ contacts }) =>
          contacts.invite(id, greeting),
        )
      }
    />
  );
}

export function RemoveContact({
  session,
  person: { id, name },
  onClose,
}: DialogProps & { person: Face }): ReactElement {
  const action = useAction(session);
  async function remove(): Promise<void> {
    const attempt = { title: msg('Couldn’t remove the contact'), conversationId: id };
    if (await action.run(attempt, ({ contacts }) => contacts.remove(id))) onClose();
  }
  return (
    <Confirm
      title={msg(str`Remove ${name} from your contacts?`)}
      detail={msg('Your messages stay.')}
      verb={msg('Remove')}
      isDangerous
      action={action}
      onConfirm={() => void remove()}
      onClose={onClose}
    />
  );
}

interface NameContactGroupProps extends DialogProps {
  /** The one to rename. Without it, one is made. */
  group?: ContactGroup;
  onCreated?: (groupId: string) => void;
}

export function NameContactGroup({
  session,
  group,
  onCreated,
  onClose,
}: NameContactGroupProps): ReactElement {
  return (
    <TextPrompt
      {...{ session, onClose }}
      title={group ? msg('Rename contact group') : msg('New contact group')}
      detail={msg('Only you see your contact groups.')}
      label={msg('Name')}
      verb={group ? msg('Rename') : msg('Create')}
      initial={group?.name}
      maxLength={MAX_CONTACT_GROUP_NAME_LENGTH}
      onSubmit={(name, action) =>
        action.run({ title: msg('Couldn’t save the contact group') }, async ({ contacts }) => {
          if (group) return contacts.renameGroup(group.id, name);
          const groupId = await contacts.createGroup(name);
          onCreated?.(groupId);
        })
      }
    />
  );
}

export function DeleteContactGroup({
  session,
  group,
  onClose,
}: DialogProps & { group: ContactGroup }): ReactElement {
  const action = useAction(session);
  async function remove(): Promise<void> {
    const attempt = { title: msg('Couldn’t delete the contact group') };
    if (await action.run(attempt, ({ contacts }) => contacts.deleteGroup(group.id))) onClose();
  }
  return (
    <Confirm
      title={msg(str`Delete “${group.name}”?`)}
      detail={msg('The people in it stay in your contacts.')}
      verb={msg('Delete')}
      isDangerous
      action={action}
      onConfirm={() => void remove()}
      onClose={onClose}
    />
  );
}
