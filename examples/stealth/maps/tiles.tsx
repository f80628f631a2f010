<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="32" tileheight="32" tilecount="16" columns="4">
 <image source="tiles.png" width="128" height="128"/>
 <tile id="4" type="wall"/>
 <tile id="5" type="wall"/>
 <tile id="6" type="wall"/>
 <tile id="7" type="wall"/>
 <tile id="8" type="water"/>
 <tile id="9" type="water"/>
 <tile id="10" type="water"/>
 <tile id="11" type="crate"/>
 <tile id="12" type="mud"/>
 <tile id="13" type="mud"/>
</tileset>
