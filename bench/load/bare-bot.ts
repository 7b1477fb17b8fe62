// The yardstick: the least that a discord.js bot can do. It acknowledges each press, and edits the message.
import { Client, Events, GatewayIntentBits, MessageFlags } from 'discord.js';
import { ACCENT, button, divider, panel, row, text } from '../../src/views/components.js';

const client = new Client({
  intents: [GatewayIntentBits.Guilds],
  // discord.js would hold token routes to 50 requests a second, which Discord doesn't.
  rest: { api: process.env.DISCORD_API_URL, globalRequestsPerSecond: Infinity },
});
let presses = 0;

/** About the size of a Snap table. */
function table(): { flags: MessageFlags.IsComponentsV2 } & Pick<ReturnType<typeof panel>, 'components'> {
  const { components } = panel(
    ACCENT.gold,
    text('**A table** · 5:00 left'),
    text(`# ${presses++} presses`, 'Pool: empty'),
    divider(),
    text('Watch the cards', 'Ana · **18**', 'Ben · **17**', 'Cy · **17**'),
    text('-# Press when two cards share a rank'),
    row(button('Press', 'press', 'danger'), button('Other', 'other', 'primary')),
    row(button('Rules', 'rules')),
  );
  return { flags: MessageFlags.IsComponentsV2, components };
}

client.on(Events.InteractionCreate, async (interaction) => {
  try {
    if (interaction.isChatInputCommand()) await interaction.reply(table());
    if (!interaction.isButton()) return;
    await interaction.deferUpdate();
    await interaction.editReply(table());
  } catch {
    // The benchmark counts a late answer itself.
  }
});

client.once(Events.ClientReady, async ({ application }) => {
  await application.commands.set([{ name: 'table', description: 'Post a table' }]);
  console.log('The bare bot is ready');
});

await client.login(process.env.DISCORD_TOKEN);
