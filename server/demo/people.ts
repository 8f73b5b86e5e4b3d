import type { Chance } from './chance';
import { cast, departments, isField } from './organisation';

export interface Person {
  username: string;
  nickname: string;
  gender: number;
  department: string;
  role: string;
}

const words = (list: string) => list.split(' ');

const families = words(
  'Adeyemi Alvarez Bauer Brennan Costa Dubois Evans Fischer Haddad Hughes Ito Jensen Kaur Khan Kowalski Lindqvist Mensah Moreno Murphy Nguyen Novak Patel Petrov Rossi Santos Silva Tanaka Walsh',
);
const givenNames = [
  words(
    'Aaron Ben Carlos Daniel Emil Farid Gabriel Hugo Ivan Jonas Kofi Liam Marek Noah Omar Ravi Theo Yusuf',
  ),
  words(
    'Aisha Bea Clara Dana Elena Freya Grace Ines Julia Keiko Leila Maya Nora Olivia Rosa Sofia Tara Yara',
  ),
];

// Each with its pinyin.
const chineseFamilies = words(
  '王wang 李li 张zhang 刘liu 陈chen 杨yang 黄huang 赵zhao 吴wu 周zhou 徐xu 孙sun 马ma 朱zhu 胡hu 郭guo 何he 林lin 罗luo 郑zheng',
);
const chineseGivenNames = [
  words(
    '伟wei 磊lei 浩然haoran 俊杰junjie 志强zhiqiang 建国jianguo 宇航yuhang 明轩mingxuan 海涛haitao 鹏peng 文博wenbo 天佑tianyou',
  ),
  words(
    '静jing 敏min 欣怡xinyi 晓燕xiaoyan 诗涵shihan 丽娟lijuan 雅婷yating 梦琪mengqi 慧hui 佳宁jianing 若曦ruoxi 婷ting',
  ),
];

function nameOf(dice: Chance, gender: number) {
  if (dice.happens(0.5)) {
    const name = dice.among(chineseFamilies) + dice.among(chineseGivenNames[gender - 1] ?? []);
    return { nickname: name.replaceAll(/[a-z]/g, ''), username: name.replaceAll(/[^a-z]/g, '') };
  }
  const [given, family] = [dice.among(givenNames[gender - 1] ?? []), dice.among(families)];
  return { nickname: `${given} ${family}`, username: (given.charAt(0) + family).toLowerCase() };
}

/** Makes up people, never two of one username. */
export function recruiter(dice: Chance) {
  const taken = new Set(Object.keys(cast));
  return (department: string): Person => {
    const gender = dice.among([1, 2]);
    let name = nameOf(dice, gender);
    while (taken.has(name.username)) name = nameOf(dice, gender);
    taken.add(name.username);
    const role = isField(department) ? (dice.happens(0.08) ? 'LEAD' : 'TECH') : 'STAFF';
    return { ...name, gender, department, role };
  };
}

/** A department for each post, mixed as people would have joined. */
export const posts = (dice: Chance) =>
  departments
    .flatMap(([code, , , people]) => Array.from({ length: people }, () => ({ code, turn: dice.fraction() })))
    .toSorted((a, b) => a.turn - b.turn)
    .map(({ code }) => code);

/** In the range that the British regulator keeps for fiction. */
export const mobileOf = (number: number) => `+447700900${String(number % 1000).padStart(3, '0')}`;
