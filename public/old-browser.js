// Shown in place of the console in a browser that is too old for it. So it keeps to ES5.
(function () {
  var sentences = [
    {
      lang: 'en',
      text: 'This browser is too old for this site. Update it to at least Safari 16 (iOS or iPadOS 16), Chrome or Edge 111, or Firefox 121.',
    },
    {
      lang: 'zh-CN',
      text: '此浏览器版本过旧，无法打开本站。请至少升级到 Safari 16（iOS 或 iPadOS 16）、Chrome 或 Edge 111，或 Firefox 121。',
    },
  ];

  function show() {
    var page = document.createElement('main');
    page.style.cssText = 'max-width:34em;margin:20vh auto 0;padding:0 24px;font:16px/1.6 sans-serif';

    sentences.forEach(function (sentence) {
      var paragraph = page.appendChild(document.createElement('p'));
      paragraph.lang = sentence.lang;
      paragraph.textContent = sentence.text;
    });
    document.body.replaceChild(page, document.getElementById('root'));
  }

  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', show);
  else show();
})();
