<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-card-deck">
    <comment>Deck of trading cards</comment>
    <comment xml:lang="ja">トレーディングカードのデッキ</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.dek"/>
    <glob pattern="*.cod"/>
    <glob pattern="*.o8d"/>
  </mime-type>
</mime-info>
