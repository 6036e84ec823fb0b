/**
 * The guide's deductions. The server judges each move, so no answer is written here.
 *
 * @typedef {object} Exercise
 * @property {string} rows The board's rows, with a space between them.
 * @property {number} [mines] The total, where it matters.
 * @property {string} task
 * @property {Cell} cell The move that the lesson teaches, or that the look-alike invites.
 * @property {boolean} mine Whether that move is a flag.
 *
 * @typedef {object} Lesson
 * @property {string} rule As proofs name it.
 * @property {string} title
 * @property {string} text
 * @property {Exercise} real
 * @property {Exercise} lookAlike
 */

/** @import { Cell } from "../../lib/types.js" */

/** @type {Lesson[]} */
export const LESSONS = [
  {
    rule: "all-mines",
    title: "No cell to spare",
    text: "When a number touches only as many covered cells as it needs mines, every one of them is a mine. A 1 on a corner is the easiest to spot.",
    real: { rows: "0111 01.. 01..", task: "Flag the mine.", cell: [1, 2], mine: true },
    lookAlike: {
      rows: "001. 001.",
      task: "Each 1 touches two covered cells. Try flagging the marked one.",
      cell: [0, 3],
      mine: true,
    },
  },
  {
    rule: "all-safe",
    title: "All its mines found",
    text: "When a number already touches as many proved mines as it shows, its other neighbours are safe. So keep a running sum: a 3 beside two proved mines behaves just like a 1.",
    real: {
      rows: "0111 01X. 01..",
      task: "One mine is proved. Open a safe cell.",
      cell: [2, 2],
      mine: false,
    },
    lookAlike: {
      rows: "001F 001.",
      task: "This flag is only a hunch. Try opening the cell under it.",
      cell: [1, 3],
      mine: false,
    },
  },
  {
    rule: "1-1",
    title: "1-1",
    text: "If one 1 touches every covered cell that another 1 does, the same mine serves both. Whatever else it touches is safe. Look for this where a row of numbers meets the edge of the board.",
    real: { rows: "00000 11111 .....", task: "Open a safe cell.", cell: [2, 2], mine: false },
    lookAlike: {
      rows: ".11. ....",
      task: "Two 1s side by side, but each has cells of its own. Try opening the marked one.",
      cell: [1, 3],
      mine: false,
    },
  },
  {
    rule: "subset",
    title: "Subtraction",
    text: "The 1-1 idea works for any two numbers. If one touches all the covered cells of the other, subtract: the cells left over hold the difference. That settles them when it is none of them, or all of them.",
    real: { rows: "13. ...", task: "Flag a mine.", cell: [1, 2], mine: true },
    lookAlike: {
      rows: "12. ...",
      task: "The difference is one mine, in two cells. Try flagging the marked one.",
      cell: [1, 2],
      mine: true,
    },
  },
  {
    rule: "1-2",
    title: "1-2",
    text: "A 1 and a 2 can have at most one mine in the cells that they share. If the 2 has just one cell of its own, that is its second mine, and the 1's own cells are safe. Any two numbers that overlap can be compared like this. (A dash is an open cell whose number does not matter.)",
    real: {
      rows: "-12- ....",
      task: "Flag the mine, or open the safe cell.",
      cell: [1, 3],
      mine: true,
    },
    lookAlike: {
      rows: "-12. ....",
      task: "This 2 has two cells of its own. Try flagging the marked one.",
      cell: [1, 3],
      mine: true,
    },
  },
  {
    rule: "1-2-1",
    title: "1-2-1",
    text: "When a straight 1-2-1 touches just the three cells that face it, the outer two are mines and the middle one is safe. It works facing any way, and after subtracting proved mines. If any of the three touches another covered cell, compare them in pairs instead.",
    real: { rows: "000 121 ...", task: "Open the safe cell.", cell: [2, 1], mine: false },
    lookAlike: {
      rows: ".-- 121 ...",
      task: "There is a fourth cell, at the top. Try flagging the marked one.",
      cell: [2, 0],
      mine: true,
    },
  },
  {
    rule: "1-2-2-1",
    title: "1-2-2-1",
    text: "When a straight 1-2-2-1 touches just the four cells that face it, the two in front of the 2s are mines, and the two in front of the 1s are safe.",
    real: { rows: "0000 1221 ....", task: "Open a safe cell.", cell: [2, 0], mine: false },
    lookAlike: {
      rows: "-.-- 1221 ....",
      task: "There is a fifth cell, at the top. Try flagging the marked one.",
      cell: [2, 1],
      mine: true,
    },
  },
  {
    rule: "cases",
    title: "Cases",
    text: "When no pair of numbers is enough, pick one and list the ways it could get its mines. Strike out each way that a neighbouring number forbids. Whatever is true of all the rest is true.",
    real: {
      rows: "-.---- 1.2.1. ---.--",
      task: "Start from the 2, and open the safe cell.",
      cell: [1, 5],
      mine: false,
    },
    lookAlike: {
      rows: "-..--- 1.2.1. ---.--",
      task: "The 2 has one more cell, and so more ways. Try opening the marked one.",
      cell: [1, 5],
      mine: false,
    },
  },
  {
    rule: "suppose",
    title: "Suppose the opposite",
    text: "To test a cell, imagine a mine on it and follow what each number then demands. If some number ends up with too many mines or too few, the cell is safe. If nothing breaks, you have learned nothing.",
    real: {
      rows: "--.-- -1-1- .---. -1-1- --.-.",
      task: "Open the one cell where a mine would break a number.",
      cell: [4, 4],
      mine: false,
    },
    lookAlike: {
      rows: "--.-- -1-1- .---. -1-1- .-.-.",
      task: "The last 1 in the chain now has a way out. Try opening the marked cell.",
      cell: [4, 4],
      mine: false,
    },
  },
  {
    rule: "mine-count",
    title: "The mine count",
    text: "Near the end, the counter is a clue too. Add up what separate groups of cells must hold. If that is every mine left, all the other cells are safe.",
    real: {
      rows: "1...1 .....",
      mines: 2,
      task: "Two mines are left. Open a safe cell.",
      cell: [1, 2],
      mine: false,
    },
    lookAlike: {
      rows: "1...1 .....",
      mines: 3,
      task: "The same board with three mines left. Try opening the marked cell.",
      cell: [1, 2],
      mine: false,
    },
  },
];
