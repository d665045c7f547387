import { CardFactory } from '@microsoft/agents-hosting';
import { PLANTS } from './shop.ts';

type Attachment = ReturnType<typeof CardFactory.adaptiveCard>;

export function plantCards(): Attachment[] {
  return PLANTS.map(({ name, light, pets }) => ({
    contentType: CardFactory.contentTypes.heroCard,
    content: {
      title: name,
      subtitle: `Pets: ${pets.toLowerCase()}`,
      text: light,
      buttons: [{ type: 'imBack', title: 'How to care for it', value: `${name} care` }],
    },
  }));
}

export function workshopForm(): Attachment {
  const choices = ['Saturday', 'Wednesday'].map((day) => ({ title: `${day}, 11 am`, value: day }));
  return CardFactory.adaptiveCard({
    type: 'AdaptiveCard',
    version: '1.5',
    fallbackText: 'Book a repotting workshop',
    body: [
      { type: 'TextBlock', text: 'Repotting workshop', style: 'heading' },
      { type: 'TextBlock', text: 'One hour, free. Bring a plant.', isSubtle: true, spacing: 'none' },
      {
        type: 'Input.Text',
        id: 'name',
        label: 'Your name',
        isRequired: true,
        errorMessage: 'We need a name for the list.',
      },
      { type: 'Input.ChoiceSet', id: 'day', label: 'When', style: 'expanded', value: 'Saturday', choices },
    ],
    actions: [{ type: 'Action.Submit', title: 'Book my place', style: 'positive' }],
  });
}
