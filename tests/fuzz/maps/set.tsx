<tileset name="set" tilewidth="16" tileheight="32" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tileoffset x="3" y="5"/>
 <tile id="0"><objectgroup><object id="1" x="1" y="2" width="14" height="6" rotation="20"/><object id="2" width="9" height="4"><ellipse/></object></objectgroup></tile>
 <tile id="1"><image source="a.png" width="8" height="8"/><objectgroup><object><polygon points="0,0 8,0 4,2 8,8"/></object></objectgroup></tile>
</tileset>
