// Plays the chat bot's recipe to the end, under whatever runtime runs this file, and prints all its replies.
import { answer } from '../../examples/chat-bot.js';

const cells = [...'ABCDEFGHIJ'].flatMap((row) =>
  Array.from({ length: 10 }, (_, index) => row + (index + 1)),
);
let saved;
for (const message of ['A1', 'K1', ...cells]) {
  const answered = answer(saved, message);
  console.log(answered.reply);
  saved = answered.saved;
  if (!saved) break;
}
