<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>BallsPanel</name>
    <message>
        <source>Centre of mass</source>
        <translation>质心</translation>
    </message>
    <message>
        <source>Value in the table</source>
        <translation>表格中的数值</translation>
    </message>
    <message>
        <source>Click a shaded cell to change it. m·v is momentum and ω is spin. Ek is kinetic energy, Ep is potential energy from the world&apos;s bottom-left corner, and E is their sum. L is the angular momentum about the centre of mass of all the shapes.</source>
        <translation>点击带底色的单元格即可修改。m·v 是动量，ω 是角速度。Ek 是动能，Ep 是以世界左下角为零点的势能，E 是两者之和。L 是对全部图形质心的角动量。</translation>
    </message>
    <message>
        <source>Pin as a Slider</source>
        <translation>固定为滑块</translation>
    </message>
    <message>
        <source>From the
centre of mass</source>
        <translation>相对于
质心</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
</context>
<context>
    <name>ChartView</name>
    <message>
        <source>Picture of the doors</source>
        <translation>门的总览图</translation>
    </message>
    <message>
        <source>Has a door back: %1</source>
        <translation>有回程的门：%1</translation>
    </message>
    <message>
        <source>Lands far from the door back: %1</source>
        <translation>落点远离回程的门：%1</translation>
    </message>
    <message>
        <source>One-way: %1</source>
        <translation>单向：%1</translation>
    </message>
    <message>
        <source>Broken: %1</source>
        <translation>有问题：%1</translation>
    </message>
    <message>
        <source>Maps and Doors</source>
        <translation>地图与门</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Each arrow runs from a door to its landing. Scroll to zoom, drag to pan, and click a map or a door to open it.</source>
        <translation>每个箭头从一扇门指向它的落点。滚动可缩放，拖动可平移，单击地图或门可将其打开。</translation>
    </message>
</context>
<context>
    <name>Commands</name>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>创建副本</translation>
    </message>
    <message>
        <source>Repeat</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>Nudge</source>
        <translation>微移</translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Reorder</source>
        <translation>调整顺序</translation>
    </message>
    <message>
        <source>Align</source>
        <translation>对齐</translation>
    </message>
    <message>
        <source>Distribute</source>
        <translation>分布</translation>
    </message>
    <message>
        <source>Separate</source>
        <translation>分离</translation>
    </message>
    <message>
        <source>The selected shapes overlap nothing.</source>
        <translation>所选图形没有任何重叠。</translation>
    </message>
    <message>
        <source>Some overlap is left. Separate again to go on.</source>
        <translation>仍有重叠。请再次分离。</translation>
    </message>
    <message>
        <source>Add Balls</source>
        <translation>添加小球</translation>
    </message>
    <message>
        <source>There was room for only %1 of %2 balls.</source>
        <translation>空间只够放下 %2 个小球中的 %1 个。</translation>
    </message>
    <message>
        <source>Keep This State</source>
        <translation>保留当前状态</translation>
    </message>
    <message>
        <source>Flip</source>
        <translation>翻转</translation>
    </message>
    <message>
        <source>Change Unit</source>
        <translation>更改单位</translation>
    </message>
    <message>
        <source>a map cannot store how its shapes move. Save it as a scene first.</source>
        <translation>地图无法保存图形的运动方式。请先另存为场景。</translation>
    </message>
    <message>
        <source>Only balls can be free with these settings: %1.</source>
        <translation>在这些设置下只有小球可以自由运动：%1。</translation>
    </message>
    <message>
        <source>Turn Off and Make Free</source>
        <translation>关闭并设为自由</translation>
    </message>
    <message>
        <source>Make Fixed</source>
        <translation>设为固定</translation>
    </message>
    <message>
        <source>Make Moving</source>
        <translation>设为运动</translation>
    </message>
    <message>
        <source>Make Free</source>
        <translation>设为自由</translation>
    </message>
    <message>
        <source>Not every shape was made free. %1</source>
        <translation>并非所有图形都设为了自由。%1</translation>
    </message>
    <message>
        <source>Let the Shapes Fall</source>
        <translation>让图形落下</translation>
    </message>
    <message>
        <source>Turn On Gravity</source>
        <translation>开启重力</translation>
    </message>
    <message>
        <source>Only a free shape has a mass, a velocity and a spin. Undo brings them back.</source>
        <translation>只有自由图形才有质量、速度和自转。撤销可将其恢复。</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加%1</translation>
    </message>
    <message>
        <source>joints need these settings off: %1.</source>
        <translation>使用连接需要关闭这些设置：%1。</translation>
    </message>
    <message>
        <source>%1 is free now, so that the joint has something to move.</source>
        <translation>%1 已设为自由，这样连接才有可带动的图形。</translation>
    </message>
</context>
<context>
    <name>DoorDialog</name>
    <message>
        <source>A Kind of Door</source>
        <translation>门的类型</translation>
    </message>
    <message>
        <source>Selectors of the door</source>
        <translation>门的选择器</translation>
    </message>
    <message>
        <source>Selectors</source>
        <translation>选择器</translation>
    </message>
    <message>
        <source>What the door matches</source>
        <translation>门的匹配结果</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Its name</source>
        <translation>它的名称</translation>
    </message>
    <message>
        <source>Form of the landing</source>
        <translation>落点的形式</translation>
    </message>
    <message>
        <source>Not given</source>
        <translation>未给出</translation>
    </message>
    <message>
        <source>A point, in pixels</source>
        <translation>一个点（像素）</translation>
    </message>
    <message>
        <source>A cell</source>
        <translation>一个格子</translation>
    </message>
    <message>
        <source>An object, by its name</source>
        <translation>一个对象（按名称）</translation>
    </message>
    <message>
        <source>Field with the map</source>
        <translation>写有地图的字段</translation>
    </message>
    <message>
        <source>First field of the landing</source>
        <translation>落点的第一个字段</translation>
    </message>
    <message>
        <source>Second field of the landing</source>
        <translation>落点的第二个字段</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>地图</translation>
    </message>
    <message>
        <source>Landing</source>
        <translation>落点</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>Doors in the game: %1. Those that lead to a map: %2.</source>
        <translation>游戏中的门：%1。其中通往某张地图的：%2。</translation>
    </message>
    <message>
        <source>This object is no such door.</source>
        <translation>此对象不是这种门。</translation>
    </message>
    <message>
        <source>This door leads to %1.</source>
        <translation>这扇门通往 %1。</translation>
    </message>
    <message>
        <source>These fields give this door no landing.</source>
        <translation>这些字段没有给出这扇门的落点。</translation>
    </message>
    <message>
        <source>Write one selector a line. {map} stands for the map&apos;s name. The landing is {x} and {y}, {column} and {row}, or {object}.</source>
        <translation>每行写一个选择器。{map} 代表地图名称。落点是 {x} 和 {y}、{column} 和 {row}，或 {object}。</translation>
    </message>
</context>
<context>
    <name>DoorRows</name>
    <message>
        <source>Kind of door</source>
        <translation>门的类型</translation>
    </message>
    <message>
        <source>This Is a Door…</source>
        <translation>这是一扇门…</translation>
    </message>
    <message>
        <source>Make a kind of door from the selected object</source>
        <translation>根据所选对象建立门的类型</translation>
    </message>
    <message>
        <source>Select a door on the canvas, and then pick the fields that say where it leads.</source>
        <translation>先在画布上选中一扇门，再选出写明它通往何处的字段。</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Edit the kind of door</source>
        <translation>编辑门的类型</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove the kind of door</source>
        <translation>移除门的类型</translation>
    </message>
    <message>
        <source>Guess the Doors</source>
        <translation>推测门</translation>
    </message>
    <message>
        <source>Guess the doors</source>
        <translation>推测门</translation>
    </message>
    <message>
        <source>The game&apos;s doors</source>
        <translation>游戏中的门</translation>
    </message>
    <message>
        <source>Doors</source>
        <translation>门</translation>
    </message>
    <message>
        <source>Kind %1 of %2</source>
        <translation>第 %1 种，共 %2 种</translation>
    </message>
    <message>
        <source>The rules have no doors.</source>
        <translation>规则中没有门。</translation>
    </message>
    <message>
        <source>A door matches:</source>
        <translation>门须匹配：</translation>
    </message>
    <message>
        <source>No doors were found. Select one, to say how it is written.</source>
        <translation>没有找到门。请选中一扇门，说明它的写法。</translation>
    </message>
    <message>
        <source>Guessed that a door matches:</source>
        <translation>推测门须匹配：</translation>
    </message>
</context>
<context>
    <name>EditMenus</name>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Duplicate</source>
        <translation>创建副本(&amp;D)</translation>
    </message>
    <message>
        <source>Repeat in a &amp;Grid…</source>
        <translation>按网格重复(&amp;G)…</translation>
    </message>
    <message>
        <source>De&amp;lete</source>
        <translation>删除(&amp;L)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
    <message>
        <source>Select &amp;None</source>
        <translation>取消选择(&amp;N)</translation>
    </message>
    <message>
        <source>Select Next Shape</source>
        <translation>选择下一个图形</translation>
    </message>
    <message>
        <source>Select Previous Shape</source>
        <translation>选择上一个图形</translation>
    </message>
    <message>
        <source>&amp;Hide or Show</source>
        <translation>隐藏或显示(&amp;H)</translation>
    </message>
    <message>
        <source>Hide or Show</source>
        <translation>隐藏或显示</translation>
    </message>
    <message>
        <source>Loc&amp;k or Unlock</source>
        <translation>锁定或解锁(&amp;K)</translation>
    </message>
    <message>
        <source>Lock or Unlock</source>
        <translation>锁定或解锁</translation>
    </message>
    <message>
        <source>&amp;Arrange</source>
        <translation>排列(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Separate</source>
        <translation>分离(&amp;S)</translation>
    </message>
    <message>
        <source>Bring to &amp;Front</source>
        <translation>置于顶层(&amp;F)</translation>
    </message>
    <message>
        <source>Bring Forward</source>
        <translation>上移一层</translation>
    </message>
    <message>
        <source>Send Backward</source>
        <translation>下移一层</translation>
    </message>
    <message>
        <source>Send to &amp;Back</source>
        <translation>置于底层(&amp;B)</translation>
    </message>
    <message>
        <source>Align &amp;Left</source>
        <translation>左对齐(&amp;L)</translation>
    </message>
    <message>
        <source>Align &amp;Centres</source>
        <translation>水平居中(&amp;C)</translation>
    </message>
    <message>
        <source>Align &amp;Right</source>
        <translation>右对齐(&amp;R)</translation>
    </message>
    <message>
        <source>Align &amp;Top</source>
        <translation>顶端对齐(&amp;T)</translation>
    </message>
    <message>
        <source>Align &amp;Middles</source>
        <translation>垂直居中(&amp;M)</translation>
    </message>
    <message>
        <source>Align B&amp;ottom</source>
        <translation>底端对齐(&amp;O)</translation>
    </message>
    <message>
        <source>Distribute &amp;Horizontally</source>
        <translation>水平分布(&amp;H)</translation>
    </message>
    <message>
        <source>Distribute &amp;Vertically</source>
        <translation>垂直分布(&amp;V)</translation>
    </message>
    <message>
        <source>Rotate 15° Clockwise</source>
        <translation>顺时针旋转 15°</translation>
    </message>
    <message>
        <source>Rotate 15° Anticlockwise</source>
        <translation>逆时针旋转 15°</translation>
    </message>
    <message>
        <source>&amp;Nudge</source>
        <translation>微移(&amp;N)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>&amp;Undo %1</source>
        <translation>撤销%1(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo %1</source>
        <translation>重做%1(&amp;R)</translation>
    </message>
    <message>
        <source>Left</source>
        <translation>左</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>右</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>上</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>下</translation>
    </message>
    <message>
        <source>%1 by Ten</source>
        <translation>向%1十步</translation>
    </message>
    <message>
        <source>The clipboard holds no shapes: %1</source>
        <translation>剪贴板中没有图形：%1</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列数</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Step across</source>
        <translation>水平间距</translation>
    </message>
    <message>
        <source>Step down</source>
        <translation>垂直间距</translation>
    </message>
    <message>
        <source>Repeat in a Grid</source>
        <translation>按网格重复</translation>
    </message>
    <message>
        <source>Add Vertex</source>
        <translation>添加顶点</translation>
    </message>
    <message>
        <source>Flip Horizontally</source>
        <translation>水平翻转</translation>
    </message>
    <message>
        <source>Flip Vertically</source>
        <translation>垂直翻转</translation>
    </message>
    <message>
        <source>Columns and rows must make at most %1 shapes.</source>
        <translation>行数与列数生成的图形最多为 %1 个。</translation>
    </message>
    <message>
        <source>Pin the Number as a &amp;Slider</source>
        <translation>将数值固定为滑块(&amp;S)</translation>
    </message>
    <message>
        <source>First click a number in Properties, in Simulation or in the table.</source>
        <translation>请先点击属性、模拟或表格中的一个数值。</translation>
    </message>
    <message>
        <source>Step up</source>
        <translation>向上间距</translation>
    </message>
</context>
<context>
    <name>EventLines</name>
    <message>
        <source>the %1 side</source>
        <translation>%1边界</translation>
    </message>
    <message>
        <source>That was %1 ago, and the shapes have moved on since.</source>
        <translation>这发生在 %1 之前，此后图形已继续运动。</translation>
    </message>
    <message>
        <source>It is number %1 of %2 at that instant. Next and Previous Collision go through them.</source>
        <translation>这是该瞬间 %2 个事件中的第 %1 个。可用“下一次碰撞”和“上一次碰撞”逐个查看。</translation>
    </message>
    <message>
        <source>before</source>
        <translation>碰前</translation>
    </message>
    <message>
        <source>after</source>
        <translation>碰后</translation>
    </message>
    <message>
        <source>of travel</source>
        <translation>平动</translation>
    </message>
    <message>
        <source>of spin</source>
        <translation>转动</translation>
    </message>
    <message>
        <source>total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>All is measured from the centre of mass.</source>
        <translation>所有量均相对于质心。</translation>
    </message>
    <message>
        <source>the floor</source>
        <translation>地面</translation>
    </message>
</context>
<context>
    <name>EventText</name>
    <message>
        <source>%1 hits %2 at %3.</source>
        <translation>%1 在 %3 撞上 %2。</translation>
    </message>
    <message>
        <source>normal</source>
        <translation>法线</translation>
    </message>
    <message>
        <source>The impulse acts along the normal only</source>
        <translation>冲量只沿法线作用</translation>
    </message>
    <message>
        <source>closing speed u</source>
        <translation>接近速度 u</translation>
    </message>
    <message>
        <source>restitution e = parting speed / u</source>
        <translation>恢复系数 e = 分离速度 / u</translation>
    </message>
    <message>
        <source>impulse = (1 + e)·m·u</source>
        <translation>冲量 = (1 + e)·m·u</translation>
    </message>
    <message>
        <source>impulse</source>
        <translation>冲量</translation>
    </message>
    <message>
        <source>energy lost = ½·m·u²·(1 − e²)</source>
        <translation>能量损失 = ½·m·u²·(1 − e²)</translation>
    </message>
    <message>
        <source>energy lost</source>
        <translation>能量损失</translation>
    </message>
    <message>
        <source>Other impulses act at the same instant, and the velocities include them.</source>
        <translation>同一瞬间还有其他冲量，速度中已包含它们的作用。</translation>
    </message>
    <message>
        <source>Velocity (%1)</source>
        <translation>速度（%1）</translation>
    </message>
    <message>
        <source>%1 along the normal</source>
        <translation>%1 法向</translation>
    </message>
    <message>
        <source>%1 across it</source>
        <translation>%1 切向</translation>
    </message>
    <message>
        <source>Both balls</source>
        <translation>两球合计</translation>
    </message>
    <message>
        <source>The ball</source>
        <translation>小球</translation>
    </message>
    <message>
        <source>momentum x (%1)</source>
        <translation>动量 x（%1）</translation>
    </message>
    <message>
        <source>momentum y (%1)</source>
        <translation>动量 y（%1）</translation>
    </message>
    <message>
        <source>masses m₁ and m₂</source>
        <translation>质量 m₁ 和 m₂</translation>
    </message>
    <message>
        <source>mass m</source>
        <translation>质量 m</translation>
    </message>
    <message>
        <source>reduced m = m₁m₂ / (m₁ + m₂)</source>
        <translation>约化质量 m = m₁m₂ / (m₁ + m₂)</translation>
    </message>
    <message>
        <source>The impulse along the normal</source>
        <translation>沿法线的冲量</translation>
    </message>
    <message>
        <source>the surface&apos;s velocity</source>
        <translation>表面的速度</translation>
    </message>
    <message>
        <source>the bumper&apos;s kick w</source>
        <translation>弹射器的加速量 w</translation>
    </message>
    <message>
        <source>restitution e = (parting speed − w) / u</source>
        <translation>恢复系数 e = (分离速度 − w) / u</translation>
    </message>
    <message>
        <source>impulse = (1 + e)·m·u + m·w</source>
        <translation>冲量 = (1 + e)·m·u + m·w</translation>
    </message>
    <message>
        <source>Friction across it ends the slip</source>
        <translation>切向摩擦使滑动停止</translation>
    </message>
    <message>
        <source>Friction across it reverses the slip</source>
        <translation>切向摩擦使滑动反向</translation>
    </message>
    <message>
        <source>Friction across it is too weak to end the slip</source>
        <translation>切向摩擦不足以使滑动停止</translation>
    </message>
    <message>
        <source>slip before, with the rims&apos; speeds</source>
        <translation>碰前滑动速度（含边缘线速度）</translation>
    </message>
    <message>
        <source>slip after</source>
        <translation>碰后滑动速度</translation>
    </message>
    <message>
        <source>friction&apos;s impulse Q</source>
        <translation>摩擦冲量 Q</translation>
    </message>
    <message>
        <source>|Q| / impulse, at most μ</source>
        <translation>|Q| / 冲量，不超过 μ</translation>
    </message>
    <message>
        <source>Where the energy goes</source>
        <translation>能量的去向</translation>
    </message>
    <message>
        <source>added by the bumper</source>
        <translation>弹射器补充</translation>
    </message>
    <message>
        <source>lost in the surfaces</source>
        <translation>在表面损失</translation>
    </message>
    <message>
        <source>work done by %1</source>
        <translation>%1 做的功</translation>
    </message>
    <message>
        <source>Spin (%1)</source>
        <translation>自转（%1）</translation>
    </message>
    <message>
        <source>kinetic energy (%1)</source>
        <translation>动能（%1）</translation>
    </message>
    <message>
        <source>contact point</source>
        <translation>接触点</translation>
    </message>
    <message>
        <source>normal n</source>
        <translation>法线 n</translation>
    </message>
    <message>
        <source>They meet at more than one point. This is where the whole impulse acts.</source>
        <translation>接触不止一点。这里是总冲量的作用点。</translation>
    </message>
    <message>
        <source>inertia I</source>
        <translation>转动惯量 I</translation>
    </message>
    <message>
        <source>arm r</source>
        <translation>位矢 r</translation>
    </message>
    <message>
        <source>lever r×n</source>
        <translation>力臂 r×n</translation>
    </message>
    <message>
        <source>%1 cannot turn. What holds it takes up any angular momentum.</source>
        <translation>%1 不能转动，角动量由约束它的东西承受。</translation>
    </message>
    <message>
        <source>closing speed u at the point</source>
        <translation>接触点的接近速度 u</translation>
    </message>
    <message>
        <source>impulse J</source>
        <translation>冲量 J</translation>
    </message>
    <message>
        <source>The turning effects of J and of friction cancel, so the levers drop out.</source>
        <translation>J 与摩擦的转动效果相互抵消，所以式中没有力臂。</translation>
    </message>
    <message>
        <source>parting speed at the point</source>
        <translation>接触点的分离速度</translation>
    </message>
    <message>
        <source>the surfaces&apos; restitution e</source>
        <translation>表面的恢复系数 e</translation>
    </message>
    <message>
        <source>Other contacts push at the same instant, so no formula for one contact gives J.</source>
        <translation>同一瞬间还有其他接触在施力，所以单个接触的公式算不出 J。</translation>
    </message>
    <message>
        <source>Friction has a turning effect here, which changes the speed along the normal. So the formula for a smooth hit does not give J.</source>
        <translation>这里摩擦有转动效果，会改变法向速度。所以光滑碰撞的公式算不出 J。</translation>
    </message>
    <message>
        <source>The points of this contact do not all rebound alike, so no formula for one point gives J.</source>
        <translation>这个接触的各点反弹并不一致，所以单点的公式算不出 J。</translation>
    </message>
    <message>
        <source>Friction across it leaves no slip</source>
        <translation>切向摩擦使碰后没有滑动</translation>
    </message>
    <message>
        <source>Friction across it</source>
        <translation>切向摩擦</translation>
    </message>
    <message>
        <source>slip before, at the point</source>
        <translation>碰前接触点的滑动速度</translation>
    </message>
    <message>
        <source>energy lost = ½·J·u·(1 − e)</source>
        <translation>能量损失 = ½·J·u·(1 − e)</translation>
    </message>
    <message>
        <source>passed on from other contacts</source>
        <translation>由其他接触传来</translation>
    </message>
    <message>
        <source>Both shapes</source>
        <translation>两者合计</translation>
    </message>
    <message>
        <source>The body</source>
        <translation>刚体</translation>
    </message>
    <message>
        <source>Angular momentum about the contact point</source>
        <translation>对接触点的角动量</translation>
    </message>
    <message>
        <source>Kinetic energy</source>
        <translation>动能</translation>
    </message>
    <message>
        <source>The impulse along the normal turns the slip round, and friction opposes that new slip.</source>
        <translation>法向冲量使滑动反向，摩擦阻碍的是反向后的滑动。</translation>
    </message>
    <message>
        <source>angle between the paths after</source>
        <translation>碰后两条路径的夹角</translation>
    </message>
    <message>
        <source>normal, into the surface</source>
        <translation>法线，指向表面内部</translation>
    </message>
</context>
<context>
    <name>EventsPanel</name>
    <message>
        <source>Time (s)</source>
        <translation>时间（秒）</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>%1 hit %2</source>
        <translation>%1 撞到 %2</translation>
    </message>
    <message>
        <source>%1 hit the %2 side</source>
        <translation>%1 撞到%2边界</translation>
    </message>
    <message>
        <source>%1 wrapped at the %2</source>
        <translation>%1 从%2边界绕回</translation>
    </message>
    <message>
        <source>%1 removed at the %2</source>
        <translation>%1 在%2边界被移除</translation>
    </message>
    <message>
        <source>%1 respawned</source>
        <translation>%1 已重生</translation>
    </message>
    <message>
        <source>%1 entered %2</source>
        <translation>%1 进入 %2</translation>
    </message>
    <message>
        <source>%1 left %2</source>
        <translation>%1 离开 %2</translation>
    </message>
    <message>
        <source>Double-click to go to this moment.</source>
        <translation>双击跳到这一时刻。</translation>
    </message>
    <message>
        <source>Hits so far: %1</source>
        <translation>累计碰撞：%1</translation>
    </message>
    <message>
        <source>Play or step, and the latest events appear here.</source>
        <translation>播放或单步后，这里会显示最近的事件。</translation>
    </message>
    <message>
        <source>%1 was crushed by %2</source>
        <translation>%1 被 %2 压碎</translation>
    </message>
    <message>
        <source>%1 fell into %2</source>
        <translation>%1 落入 %2</translation>
    </message>
    <message>
        <source>%1 broke %2</source>
        <translation>%1 击碎了 %2</translation>
    </message>
    <message>
        <source>All free shapes are gone</source>
        <translation>所有自由图形都已消失</translation>
    </message>
    <message>
        <source>%1 stuck to the %2 side</source>
        <translation>%1 粘在了%2边界上</translation>
    </message>
    <message>
        <source>%1 stuck to %2</source>
        <translation>%1 粘在了 %2 上</translation>
    </message>
    <message>
        <source>The string between %1 and %2 went taut</source>
        <translation>%1 与 %2 之间的绳绷紧了</translation>
    </message>
    <message>
        <source>The string of %1 went taut</source>
        <translation>%1 的绳绷紧了</translation>
    </message>
    <message>
        <source>The joint %1 tore, as %2 could not follow %3</source>
        <translation>连接 %1 断开了，因为 %2 跟不上 %3</translation>
    </message>
</context>
<context>
    <name>Examples</name>
    <message>
        <source>Edges: Bounce</source>
        <translation>边界：反弹</translation>
    </message>
    <message>
        <source>Next Collision (Ctrl+.) takes a bounce apart.</source>
        <translation>“下一次碰撞”（Ctrl+.）会分解一次反弹。</translation>
    </message>
    <message>
        <source>Bullet and Thin Wall</source>
        <translation>子弹与薄墙</translation>
    </message>
    <message>
        <source>A fast ball is never seen inside the wall, so a game loop lets it through.
Each dot is a frame. The bullet moves 50 px between two of them, and the wall is 2 px thick. The exact mode finds the hit between the frames.</source>
        <translation>高速小球从不在墙内出现，于是游戏循环任它穿墙而过。
每个点是一帧。子弹每帧移动 50 px，而墙只有 2 px 厚。严格模式能找到两帧之间的碰撞。</translation>
    </message>
    <message>
        <source>Edges: Respawn</source>
        <translation>边界：重生</translation>
    </message>
    <message>
        <source>Tap Space. Balls that leave come back at the emitter.</source>
        <translation>按空格键。离开的小球会回到发射器。</translation>
    </message>
    <message>
        <source>Galton Board</source>
        <translation>高尔顿板</translation>
    </message>
    <message>
        <source>Many small chances add up to one bell-shaped heap.
Each peg sends a ball left or right. Far more ways lead to the middle than to the ends.</source>
        <translation>许多微小的偶然累积成一个钟形的堆。
每根钉子把小球送往左边或右边。通向中间的路线远多于通向两端的。</translation>
    </message>
    <message>
        <source>Tap Space. After fifteen seconds, all 300 balls are in the bins.</source>
        <translation>按空格键。十五秒后，300 个小球全部落入槽中。</translation>
    </message>
    <message>
        <source>Gas</source>
        <translation>气体</translation>
    </message>
    <message>
        <source>Balls of one speed spread out into the Maxwell–Boltzmann curve.
Every hit is elastic, so the total energy stays the same. The hits only share it out.</source>
        <translation>速率相同的小球逐渐散开，成为麦克斯韦–玻尔兹曼分布。
每次碰撞都是弹性的，所以总能量不变，碰撞只是重新分配能量。</translation>
    </message>
    <message>
        <source>Predict, then press Next Collision (Ctrl+.) to check.</source>
        <translation>先预测，再按“下一次碰撞”（Ctrl+.）验证。</translation>
    </message>
    <message>
        <source>Newton&apos;s Cradle</source>
        <translation>牛顿摆</translation>
    </message>
    <message>
        <source>Tap Space. The middle balls pass the impulse on without moving.</source>
        <translation>按空格键。中间的球传递冲量，自己却不动。</translation>
    </message>
    <message>
        <source>Overlap Tests</source>
        <translation>重叠检测</translation>
    </message>
    <message>
        <source>One pair for each of the textbook tests, with its numbers filled in.
Press N for the next pair, then drag either shape and watch the test change.</source>
        <translation>教科书中的每种检测各有一对图形，并代入了数值。
按 N 查看下一对，再拖动其中任一图形，观察检测如何变化。</translation>
    </message>
    <message>
        <source>Click a pair in the list, or press N, to see its test.</source>
        <translation>点击列表中的一对，或按 N，查看它的检测。</translation>
    </message>
    <message>
        <source>Two rectangles</source>
        <translation>两个矩形</translation>
    </message>
    <message>
        <source>Two circles</source>
        <translation>两个圆</translation>
    </message>
    <message>
        <source>Rectangle and circle</source>
        <translation>矩形与圆</translation>
    </message>
    <message>
        <source>Touching sides</source>
        <translation>边相接触</translation>
    </message>
    <message>
        <source>Touching
circles</source>
        <translation>相切的
两个圆</translation>
    </message>
    <message>
        <source>A point inside</source>
        <translation>点在内部</translation>
    </message>
    <message>
        <source>A crack of 0.3 px</source>
        <translation>0.3 px 的缝隙</translation>
    </message>
    <message>
        <source>Across the border</source>
        <translation>跨越边界</translation>
    </message>
    <message>
        <source>Outside</source>
        <translation>在外部</translation>
    </message>
    <message>
        <source>Pi Billiard</source>
        <translation>碰撞求圆周率</translation>
    </message>
    <message>
        <source>The number of hits spells out the digits of π: 3,141.
The heavy ball has 100³ times the mass of the light one. Each further factor of 100 adds a digit. No hit may be missed, however close they come.</source>
        <translation>碰撞次数恰好是 π 的前几位：3,141。
重球的质量是轻球的 100³ 倍。质量每再乘以 100，就多出一位数字。无论碰撞多么密集，一次也不能漏掉。</translation>
    </message>
    <message>
        <source>Edges: Remove</source>
        <translation>边界：移除</translation>
    </message>
    <message>
        <source>A ball is deleted once the whole of it has left the world.
Testing only its centre would make it vanish while half of it still shows.</source>
        <translation>小球完全离开世界后即被删除。
如果只检测球心，小球会在还露出一半时就消失。</translation>
    </message>
    <message>
        <source>Next Collision (Ctrl+.) stops as a ball is removed, and shows the test that fired.</source>
        <translation>“下一次碰撞”（Ctrl+.）会停在小球被移除的瞬间，并显示成立的条件。</translation>
    </message>
    <message>
        <source>Rough Against Precise Bounce</source>
        <translation>粗略反弹与精确反弹</translation>
    </message>
    <message>
        <source>Welcome</source>
        <translation>欢迎</translation>
    </message>
    <message>
        <source>Edges: Wrap</source>
        <translation>边界：绕回</translation>
    </message>
    <message>
        <source>A ball that has wholly left comes in at the opposite side.
Under Simulation, try Periodic: the sides are then joined, and a ball shows on both at once.</source>
        <translation>完全离开的小球从对面的边界进入。
在“模拟”中试试“周期”：此时两边相连，小球会同时出现在两侧。</translation>
    </message>
    <message>
        <source>Next Collision (Ctrl+.) stops as a ball wraps, and shows where it goes on.</source>
        <translation>“下一次碰撞”（Ctrl+.）会停在小球绕回的瞬间，并显示它从哪里继续。</translation>
    </message>
    <message>
        <source>Press the . key nine times. No dot is in the wall, so Precise and Rough pass through it.</source>
        <translation>按 . 键九次。没有一个点落在墙内，所以精确和粗略模式都穿墙而过。</translation>
    </message>
    <message>
        <source>Tap Space. The Plots panel compares the speeds with the theory.</source>
        <translation>按空格键。“图表”面板将速率分布与理论作比较。</translation>
    </message>
    <message>
        <source>Clear of the corner: select both</source>
        <translation>避开了角：请同时选中两者</translation>
    </message>
    <message>
        <source>Heavy has a million times the mass of Light. Tap Space, and watch the count of hits.</source>
        <translation>重球的质量是轻球的一百万倍。按空格键，观察碰撞次数。</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>轻球</translation>
    </message>
    <message>
        <source>Heavy</source>
        <translation>重球</translation>
    </message>
    <message>
        <source>Next Collision (Ctrl+.) takes a bounce apart.
Then tap Space: Rough leaves the path.</source>
        <translation>“下一次碰撞”（Ctrl+.）会分解一次反弹。
再按空格键，看粗略反弹如何偏离路径。</translation>
    </message>
    <message>
        <source>Breakout</source>
        <translation>打砖块</translation>
    </message>
    <message>
        <source>Clear the wall with the arrow keys, or drag the paddle.
The paddle is curved, so where the ball lands decides where it goes. The top row takes two hits. What you do becomes part of the timeline: scrub back to before a miss, play on, and do better.</source>
        <translation>用方向键或拖动挡板，清除整面砖墙。
挡板是弧形的，小球的落点决定它的去向。最上面一排要打两次。你的操作会记入时间轴：拖回失误之前，接着玩，争取做得更好。</translation>
    </message>
    <message>
        <source>Tap Space to start. ← and → move the paddle.</source>
        <translation>按空格键开始。← 和 → 移动挡板。</translation>
    </message>
    <message>
        <source>Balls lost</source>
        <translation>丢球数</translation>
    </message>
    <message>
        <source>Pinball</source>
        <translation>弹珠台</translation>
    </message>
    <message>
        <source>Launch with ↑, flip with ← and →, and knock out the five targets.
A flipper is a swing that is bound to a key, a bumper has a kick, and the drain is a pocket that sends the ball back to the plunger. However fast a flipper moves, the ball cannot pass through it.</source>
        <translation>用 ↑ 发射，用 ← 和 → 拨球，击倒五个目标。
拨片是绑定了按键的摆动，弹射器带有加速量，出球口是把小球送回发射杆的球袋。拨片再快，小球也不会穿过它。</translation>
    </message>
    <message>
        <source>Tap Space to start.
↑ launches the ball.
← and → flip.</source>
        <translation>按空格键开始。
↑ 发射小球。
← 和 → 拨球。</translation>
    </message>
    <message>
        <source>Piston</source>
        <translation>活塞</translation>
    </message>
    <message>
        <source>Pool</source>
        <translation>台球</translation>
    </message>
    <message>
        <source>Tap Space to break. Then pause, select the cue ball, and drag its ring to aim.</source>
        <translation>按空格键开球。然后暂停，选中母球，拖动圆环瞄准。</translation>
    </message>
    <message>
        <source>Cue ball</source>
        <translation>母球</translation>
    </message>
    <message>
        <source>Rolling Race</source>
        <translation>滚动赛跑</translation>
    </message>
    <message>
        <source>The sphere wins and the ring comes last, whatever their size and mass.
All three lose the same height. The farther out the mass sits, the more of that energy goes into spin, and the less is left for speed: a = g·sin θ / (1 + k), with the inertia k = 0.4, 0.5 and 1. Set the friction to 0, and they tie.</source>
        <translation>不论大小和质量，实心球总是第一，圆环总是最后。
三者下降的高度相同。质量越靠外，转化为转动的能量越多，留给平动的就越少：a = g·sin θ / (1 + k)，惯量系数 k 分别为 0.4、0.5 和 1。把摩擦系数设为 0，三者就会同时到达。</translation>
    </message>
    <message>
        <source>Same size, same mass, same ramp. Which one wins? Tap Space.</source>
        <translation>大小、质量和斜面都相同。谁会赢？按空格键。</translation>
    </message>
    <message>
        <source>Sphere</source>
        <translation>实心球</translation>
    </message>
    <message>
        <source>Disc</source>
        <translation>圆盘</translation>
    </message>
    <message>
        <source>Ring</source>
        <translation>圆环</translation>
    </message>
    <message>
        <source>Heap of Sand</source>
        <translation>沙堆</translation>
    </message>
    <message>
        <source>Tap Space, and let the funnel run empty.</source>
        <translation>按空格键，让漏斗漏完。</translation>
    </message>
    <message>
        <source>Spinning Hexagon</source>
        <translation>旋转的六边形</translation>
    </message>
    <message>
        <source>A wall without any thickness turns, and no ball gets through.
Each hit is found at its own instant, and uses the wall&apos;s velocity at that point. Pause, select the hexagon, and drag the ring at the end of its arc to spin it as fast as you like.</source>
        <translation>没有厚度的墙在转动，却没有一个小球能穿过去。
每次碰撞都在它发生的那一刻求出，并使用墙在该点的速度。暂停后选中六边形，拖动弧线末端的圆环，想转多快就转多快。</translation>
    </message>
    <message>
        <source>Tap Space. Friction makes the balls roll and spin.</source>
        <translation>按空格键。摩擦使小球滚动和自转。</translation>
    </message>
    <message>
        <source>Superball</source>
        <translation>超级弹力球</translation>
    </message>
    <message>
        <source>Thrown under a table, a superball comes back.
Its surface grips, and each hit reverses the slip as it reverses the approach. So speed and spin trade places, and no energy is lost. The smooth ball below goes straight through. Next Collision shows the spin before and after each hit.</source>
        <translation>把超级弹力球扔到桌子底下，它会弹回来。
它的表面抓得很牢，每次碰撞不仅使接近速度反向，也使滑动反向。于是平动与转动互相转换，能量没有损失。下面的光滑小球则径直穿过。“下一次碰撞”会显示每次碰撞前后的自转。</translation>
    </message>
    <message>
        <source>Tap Space. Both are thrown alike, but only one has grip.</source>
        <translation>按空格键。两个球抛法相同，但只有一个有摩擦。</translation>
    </message>
    <message>
        <source>Smooth ball</source>
        <translation>光滑小球</translation>
    </message>
    <message>
        <source>Centre of Percussion</source>
        <translation>撞击中心</translation>
    </message>
    <message>
        <source>Hit a free rod at its sweet spot, and its far end does not jump.
An impulse J at a distance b from the centre gives the rod a speed of J / m and a spin of J·b / I. At the far end the two cancel if b = I / (m·L/2), which is two thirds of the way along a thin rod. That is why a bat hit there does not sting. Move the ball up or down, and watch the top end.</source>
        <translation>击中自由杆的“甜点”，它的远端不会跳动。
在距中心 b 处施加冲量 J，杆获得速度 J / m 和角速度 J·b / I。若 b = I / (m·L/2)，两者在远端恰好抵消；对细杆而言，这一点位于杆长的三分之二处。所以用球棒的这个位置击球不会震手。上下移动小球，观察杆的上端。</translation>
    </message>
    <message>
        <source>Press Next Collision (Ctrl+.), then step with the . key and watch the rod&apos;s top end.</source>
        <translation>按“下一次碰撞”（Ctrl+.），再用 . 键逐帧前进，观察杆的上端。</translation>
    </message>
    <message>
        <source>Rod</source>
        <translation>杆</translation>
    </message>
    <message>
        <source>Ball</source>
        <translation>小球</translation>
    </message>
    <message>
        <source>Dominoes</source>
        <translation>多米诺骨牌</translation>
    </message>
    <message>
        <source>Tap Space. Then go back with Ctrl+R, and move a domino.</source>
        <translation>按空格键。再按 Ctrl+R 回到起点，移动一块骨牌。</translation>
    </message>
    <message>
        <source>Block on an Incline</source>
        <translation>斜面上的物块</translation>
    </message>
    <message>
        <source>The slope is 1 in 2. Which blocks slide? Tap Space.</source>
        <translation>坡度为 1:2。哪些物块会下滑？按空格键。</translation>
    </message>
    <message>
        <source>Pyramid</source>
        <translation>金字塔</translation>
    </message>
    <message>
        <source>Twenty-eight boxes stand until a heavy ball arrives.
Friction holds the boxes, and each hit sends its impulse through all that touch. Go back to the start, select the ball, and drag the ring on its arrow to aim. While it plays, you can also throw any box with the mouse.</source>
        <translation>二十八个箱子稳稳立着，直到一个重球飞来。
摩擦力使箱子保持不动，每次碰撞的冲量会传遍所有相互接触的箱子。回到起点，选中小球，拖动其箭头上的圆环来瞄准。播放时，还可以用鼠标抛出任何一个箱子。</translation>
    </message>
    <message>
        <source>Drag the tip of the ball&apos;s arrow to aim, then tap Space.</source>
        <translation>拖动小球箭头的尖端来瞄准，再按空格键。</translation>
    </message>
    <message>
        <source>This end starts at rest</source>
        <translation>这一端起初静止</translation>
    </message>
    <message>
        <source>Ballistic Pendulum</source>
        <translation>冲击摆</translation>
    </message>
    <message>
        <source>The height of the swing tells the bullet&apos;s speed.
The hit keeps the momentum, so the two leave at V = m·v / (m + M) = 2 m/s, with only a fifth of the energy. The swing keeps the energy, so they rise by h = V² / 2g = 0.204 m. Change the bullet&apos;s mass, and work out the new height first.</source>
        <translation>由摆起的高度可以求出子弹的速度。
碰撞中动量守恒，两者以 V = m·v / (m + M) = 2 m/s 一起运动，动能只剩五分之一。摆动中机械能守恒，所以它们升高 h = V² / 2g = 0.204 m。改变子弹的质量，先算一算新的高度。</translation>
    </message>
    <message>
        <source>marks</source>
        <translation>标线</translation>
    </message>
    <message>
        <source>Press Next Collision (Ctrl+.) to see the bullet stick. Then tap Space.</source>
        <translation>按“下一次碰撞”（Ctrl+.）看子弹粘住木块，然后按空格键。</translation>
    </message>
    <message>
        <source>h = 0.204 m</source>
        <translation>h = 0.204 m</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>木块</translation>
    </message>
    <message>
        <source>Bullet</source>
        <translation>子弹</translation>
    </message>
    <message>
        <source>Car on a Bridge</source>
        <translation>过桥的小车</translation>
    </message>
    <message>
        <source>Drive over the bridge with the arrow keys.
The planks are joined by hinges, so the bridge dips under the car, but it never stretches. Each wheel is on a hinge with a motor. While the run plays, you can also pull a plank with the mouse.</source>
        <translation>用方向键开车过桥。
木板之间用铰链相连，所以桥会被车压弯，却不会被拉长。每个车轮都装在带马达的铰链上。播放时，还可以用鼠标拉动木板。</translation>
    </message>
    <message>
        <source>Tap Space to start. → drives forward, and ← backward.</source>
        <translation>按空格键开始。→ 前进，← 后退。</translation>
    </message>
    <message>
        <source>Double Pendulum</source>
        <translation>双摆</translation>
    </message>
    <message>
        <source>Two pendulums start a hundredth of a degree apart, and soon have nothing in common.
This is chaos: any small difference grows, again and again. The motion is still exact, as the flat line of the total energy shows. Drag both pendulums to a low start, and they swing calmly.</source>
        <translation>两个摆的初始角度只差百分之一度，很快就变得毫不相干。
这就是混沌：再小的差别也会被反复放大。运动仍然是精确的，总能量的水平线就是证明。把两个摆都拖到较低的位置，它们就会平稳地摆动。</translation>
    </message>
    <message>
        <source>There are two pendulums here. Tap Space, and wait.</source>
        <translation>这里有两个摆。按空格键，等一会儿。</translation>
    </message>
    <message>
        <source>Loop-the-Loop</source>
        <translation>竖直圆轨道</translation>
    </message>
    <message>
        <source>To get round a loop of radius R, a ball that slides must start at least 2.5 R high.
At the top it needs v² = g·R to stay on the track, and that takes a further ½ R of height. Here R = 0.5 m for the ball&apos;s centre. The ball from 2.52 R just gets round. The one from 2 R, level with the top, falls off.</source>
        <translation>滑动的小球要通过半径为 R 的圆轨道，起点至少要高 2.5 R。
在最高点需要 v² = g·R 才不会脱离轨道，这要求再高出 ½ R。这里球心的轨道半径 R = 0.5 m。从 2.52 R 出发的球刚好通过；从与最高点等高的 2 R 出发的球会掉下来。</translation>
    </message>
    <message>
        <source>Which ball gets round the loop? Tap Space.</source>
        <translation>哪个球能通过圆轨道？按空格键。</translation>
    </message>
    <message>
        <source>2.52 R</source>
        <translation>2.52 R</translation>
    </message>
    <message>
        <source>2 R</source>
        <translation>2 R</translation>
    </message>
    <message>
        <source>One ball goes in, and one comes out with all its speed.
Equal masses swap their velocities in an elastic hit. Here that happens four times at one instant, down the row. Nothing is lost, so the cradle never stops. Before you start, lift the last ball too, and guess what happens.</source>
        <translation>一个球撞入，另一个球带着全部速度飞出。
弹性碰撞中，质量相等的两球交换速度。这里在同一瞬间沿着整排发生了四次。没有任何损耗，所以它永不停止。开始之前，把最后一个球也拉起来，猜猜会怎样。</translation>
    </message>
    <message>
        <source>Recoil</source>
        <translation>反冲</translation>
    </message>
    <message>
        <source>A spring pushes both carts equally hard, so their momenta stay equal and opposite.
The cart with a third of the mass leaves three times as fast, at 1.5 m/s against 0.5 m/s, and takes three quarters of the spring&apos;s 1.5 J. Their centre of mass does not move until one of them hits a wall.</source>
        <translation>弹簧对两辆小车的推力一样大，所以它们的动量始终等大反向。
质量只有三分之一的小车以三倍的速度离开（1.5 m/s 对 0.5 m/s），并带走弹簧 1.5 J 能量的四分之三。在有小车撞墙之前，它们的质心保持不动。</translation>
    </message>
    <message>
        <source>Tap Space to release the spring. Which cart leaves faster?</source>
        <translation>按空格键释放弹簧。哪辆小车离开得更快？</translation>
    </message>
    <message>
        <source>Carts with a Spring</source>
        <translation>弹簧相连的小车</translation>
    </message>
    <message>
        <source>Tap Space, and watch the centre of mass between the carts.</source>
        <translation>按空格键，观察两车之间的质心。</translation>
    </message>
    <message>
        <source>Rear</source>
        <translation>后车</translation>
    </message>
    <message>
        <source>Front</source>
        <translation>前车</translation>
    </message>
    <message>
        <source>Pucks That Stick</source>
        <translation>粘在一起的冰球</translation>
    </message>
    <message>
        <source>A hit that sticks keeps the momentum, and loses energy.
The centre of mass goes straight on at 0.6 m/s, as if nothing had happened. The hit is off centre, so the pair also turns, with the angular momentum that the two had about that centre. Drag the timeline back, and they part again.</source>
        <translation>粘在一起的碰撞动量守恒，但会损失能量。
质心仍以 0.6 m/s 沿直线运动，就像什么也没发生。碰撞不对心，所以两球还会一起转动，角动量等于碰前它们绕质心的角动量。把时间轴往回拖，它们又会分开。</translation>
    </message>
    <message>
        <source>Press Next Collision (Ctrl+.) to see them stick. Then tap Space.</source>
        <translation>按“下一次碰撞”（Ctrl+.）看它们粘在一起，然后按空格键。</translation>
    </message>
    <message>
        <source>A side reverses the part of the velocity along its normal.
The restitution is 0.9, so each bounce keeps 90% of that part. Next Collision shows the four lines of code that do it.</source>
        <translation>边界会把速度沿法线的分量反向。
恢复系数为 0.9，所以每次反弹保留该分量的 90%。“下一次碰撞”会显示实现它的四行代码。</translation>
    </message>
    <message>
        <source>One small push topples twelve dominoes, since each releases more energy than the next one needs.
A domino of height h and thickness t tips over once its centre of mass has risen by (√(h² + t²) − h) / 2, which here is 4.5 mm. It then falls by over 20 cm. Move one domino away, and see how wide a gap the wave can cross.</source>
        <translation>轻轻一推就能放倒十二块骨牌，因为每一块释放的能量都多于下一块所需。
高 h、厚 t 的骨牌，质心升高 (√(h² + t²) − h) / 2 就会翻倒，这里是 4.5 mm。随后质心下降 20 cm 以上。移开一块骨牌，看看这股波能跨过多宽的空隙。</translation>
    </message>
    <message>
        <source>A ball that has left restarts at the emitter, so a few make a fountain.
Each gets a new random velocity from the dashed range. Drag the emitter, or change its range under Simulation &gt; More.</source>
        <translation>离开的小球会从发射器重新出发，几个小球就能形成喷泉。
每个小球从虚线范围内随机获得新速度。可以拖动发射器，或在“模拟 &gt; 更多”中修改范围。</translation>
    </message>
    <message>
        <source>Head-On Hit</source>
        <translation>正碰</translation>
    </message>
    <message>
        <source>Two balls on one line: the total momentum is the same after any hit.
With a restitution of 1, kinetic energy is kept too, and equal masses swap their velocities. Stop at the hit and move a slider, and you see that hit anew.
Then choose Show &gt; Centre-of-Mass Frame. From there the total momentum is zero, and each ball just turns round.</source>
        <translation>同一直线上的两个小球：任何碰撞前后，总动量都不变。
恢复系数为 1 时动能也守恒，质量相等的两球会交换速度。停在碰撞处再拖动滑块，就能看到新的碰撞结果。
然后选择“显示 &gt; 质心参考系”。在那里总动量为零，每个小球只是掉头。</translation>
    </message>
    <message>
        <source>Predict the velocities after the hit. Then press Next Collision.</source>
        <translation>先预测碰后的速度，再按“下一次碰撞”。</translation>
    </message>
    <message>
        <source>A block slides only if the slope is steeper than its friction: tan θ &gt; μ.
Here tan θ = 0.5. A block that slides speeds up at a = g·(sin θ − μ·cos θ), whatever its mass: 4.38 m/s² for the ice, which has no friction, and 1.75 m/s² for the wood, with μ = 0.3. The rubber, with μ = 0.6, holds. Use the slider to find the least friction that holds it.</source>
        <translation>只有斜面足够陡，即 tan θ &gt; μ，物块才会下滑。
这里 tan θ = 0.5。下滑的物块加速度为 a = g·(sin θ − μ·cos θ)，与质量无关：冰没有摩擦，为 4.38 m/s²；木块 μ = 0.3，为 1.75 m/s²。橡胶 μ = 0.6，保持不动。用滑块找出能让它不动的最小摩擦系数。</translation>
    </message>
    <message>
        <source>Ice</source>
        <translation>冰</translation>
    </message>
    <message>
        <source>Wood</source>
        <translation>木块</translation>
    </message>
    <message>
        <source>Rubber</source>
        <translation>橡胶</translation>
    </message>
    <message>
        <source>Glancing Hit</source>
        <translation>斜碰</translation>
    </message>
    <message>
        <source>Two pucks meet off centre: what a hit changes, and what it cannot.
The total momentum and the velocity of the centre of mass are the same after the hit. Kinetic energy is kept only with a restitution of 1.
Make the masses equal and the restitution 1, and the pucks part at a right angle.</source>
        <translation>两个冰球偏心相撞：碰撞改变什么，又不能改变什么。
碰撞前后，总动量和质心速度不变。只有恢复系数为 1 时动能才守恒。
让质量相等、恢复系数为 1，两个冰球就会成直角分开。</translation>
    </message>
    <message>
        <source>Squeezing a gas heats it.
Each ball leaves the advancing piston faster than it came. In two dimensions, half the room means twice the temperature and four times the pressure, and on the way back the gas cools again. While it plays, drag the piston in yourself: a fast stroke heats the gas for good.</source>
        <translation>压缩气体会使它升温。
小球撞上推进的活塞后，离开时比来时更快。在二维中，空间减半，温度变为两倍，压强变为四倍；活塞退回时气体又会冷却。播放时可以自己把活塞推进去：快速推动会使气体永久升温。</translation>
    </message>
    <message>
        <source>Tap Space, and watch the temperature and the pressure.</source>
        <translation>按空格键，观察温度和压强。</translation>
    </message>
    <message>
        <source>The cloth slows each ball until it stops, and pockets take them.
Each path is exact, up to the very place where the ball comes to rest. Pause, select the cue ball, drag its ring to aim the next shot, and play on. The diamond gives it side spin, which a cushion turns into a wider or a narrower angle.</source>
        <translation>台呢使每个球减速直到停下，球袋会收走它们。
每条路径都是严格的，直到球停下的位置。暂停，选中母球，拖动它的圆环瞄准下一杆，再继续播放。菱形手柄给它加侧旋，碰到库边后角度会变大或变小。</translation>
    </message>
    <message>
        <source>Why pushing a ball straight back out of a wall sends it down the wrong path.
A game moves a ball a whole step at a time, so the ball overshoots. Rough pushes it straight back, and leaves the true path for good. Precise goes back to where the ball touched, and waits there for the next frame: the right path, but late. Exact goes back too, and flies on for the rest of the frame: the right path, on time.
The frame rate is 4, so that each step can be seen.</source>
        <translation>为什么把球直接推出墙外会让它走错路径。
游戏每次让球移动一整步，所以球会越过墙面。粗略模式把它直接推回，从此偏离真实路径。精确模式退回到球接触墙的位置，在那里等到下一帧：路径正确，但迟到了。严格模式同样退回，再用这一帧剩下的时间继续飞行：路径正确，时间也正确。
帧率为 4，以便看清每一步。</translation>
    </message>
    <message>
        <source>Friction and rolling resistance let a heap stand.
Friction alone is not enough: discs would roll apart for ever. Slide the rolling resistance to 0, and watch the heap spread from wall to wall.</source>
        <translation>摩擦和滚动阻力让沙堆得以保持。
只有摩擦还不够：圆盘会一直滚散。把滚动阻力滑到 0，看沙堆铺满两墙之间。</translation>
    </message>
    <message>
        <source>The carts take turns to move, and their centre of mass glides on at 0.5 m/s.
Seen from that centre, they swing as one reduced mass μ = m₁m₂ / (m₁ + m₂) would, with a period of 2π·√(μ / k) = 1.57 s. Up to half of the energy is in the spring. Make the spring four times as stiff, and see what the period does.</source>
        <translation>两辆小车轮流前进，质心以 0.5 m/s 匀速滑行。
从质心看，它们就像一个约化质量 μ = m₁m₂ / (m₁ + m₂) 在振动，周期为 2π·√(μ / k) = 1.57 s。最多有一半能量在弹簧里。把劲度系数改为四倍，看看周期怎样变化。</translation>
    </message>
    <message>
        <source>Stacked Balls</source>
        <translation>叠放的小球</translation>
    </message>
    <message>
        <source>Drop a small ball on a heavy one, and it flies far higher than it fell.
Both fall 0.2 m, and land at a speed v. The heavy ball bounces first, and meets the small one head-on. With masses M and m, the small one leaves at v·(3M − m) / (M + m), which here is 2.6 v. So it rises 6.76 times as far as it fell: 1.352 m.
Which mass makes the heavy ball stop dead?</source>
        <translation>把小球叠在重球上一起放下，小球会飞得比落下的高度高得多。
两球都下落 0.2 m，落地速率为 v。重球先反弹，再与小球正碰。质量为 M 和 m 时，小球以 v·(3M − m) / (M + m) 离开，这里是 2.6 v。所以它上升的高度是下落高度的 6.76 倍：1.352 m。
质量为多少时，重球恰好停住？</translation>
    </message>
    <message>
        <source>How high will the small ball fly?
Tap Space.</source>
        <translation>小球能飞多高？
按空格键。</translation>
    </message>
    <message>
        <source>Small</source>
        <translation>小球</translation>
    </message>
    <message>
        <source>Carom shows why things hit.
Drag two shapes together, and this panel works out whether they collide. Press Play, and the coloured ones fall.
Teaching physics? Open Examples, or make a Physics scene with New.</source>
        <translation>Carom 让你看清物体为什么相撞。
把两个图形拖到一起，这个面板就会算出它们是否碰撞。按“播放”，有颜色的图形就会落下。
要教物理？打开“示例”，或用“新建”创建物理场景。</translation>
    </message>
    <message>
        <source>Drag the wheel across the crate. Then press Play.</source>
        <translation>把轮子拖过木箱，然后按“播放”。</translation>
    </message>
    <message>
        <source>For physics lessons in metres and kilograms, open Examples.</source>
        <translation>以米和千克为单位的物理课，请打开“示例”。</translation>
    </message>
    <message>
        <source>Light cart</source>
        <translation>轻车</translation>
    </message>
    <message>
        <source>Heavy cart</source>
        <translation>重车</translation>
    </message>
</context>
<context>
    <name>ExplainPanel</name>
    <message>
        <source>Explanation</source>
        <translation>解释</translation>
    </message>
    <message>
        <source>As a sensor</source>
        <translation>作为传感器</translation>
    </message>
    <message>
        <source>shapes that have entered</source>
        <translation>已进入的图形</translation>
    </message>
    <message>
        <source>shapes inside now</source>
        <translation>当前在内的图形</translation>
    </message>
</context>
<context>
    <name>Explainer</name>
    <message>
        <source>%1 is inside the world.</source>
        <translation>%1 在世界之内。</translation>
    </message>
    <message>
        <source>%1 crosses the world&apos;s border.</source>
        <translation>%1 跨越世界边界。</translation>
    </message>
    <message>
        <source>%1 is outside the world.</source>
        <translation>%1 在世界之外。</translation>
    </message>
    <message>
        <source>Its bounding box reaches round a corner of the world, but the shape itself does not.</source>
        <translation>它的包围盒伸进了世界的一角，但图形本身没有。</translation>
    </message>
    <message>
        <source>Apart by %1: no collision.</source>
        <translation>相距 %1：没有碰撞。</translation>
    </message>
    <message>
        <source>Touching, which this scene counts as a collision.</source>
        <translation>相接触；本场景把接触算作碰撞。</translation>
    </message>
    <message>
        <source>Touching, which this scene does not count as a collision.</source>
        <translation>相接触；本场景不把接触算作碰撞。</translation>
    </message>
    <message>
        <source>Overlapping by %1: a collision.</source>
        <translation>重叠 %1：发生碰撞。</translation>
    </message>
    <message>
        <source>No collision: the layers “%1” and “%2” ignore each other.</source>
        <translation>没有碰撞：图层“%1”与“%2”互相忽略。</translation>
    </message>
    <message>
        <source>A is %1, B is %2.</source>
        <translation>A 是 %1，B 是 %2。</translation>
    </message>
    <message>
        <source>normal, A to B</source>
        <translation>法线（A 指向 B）</translation>
    </message>
    <message>
        <source>contact point</source>
        <translation>接触点</translation>
    </message>
    <message>
        <source>%1.left</source>
        <translation>%1.左</translation>
    </message>
    <message>
        <source>%1.right</source>
        <translation>%1.右</translation>
    </message>
    <message>
        <source>%1.top</source>
        <translation>%1.上</translation>
    </message>
    <message>
        <source>%1.bottom</source>
        <translation>%1.下</translation>
    </message>
    <message>
        <source>The point is inside if all four hold</source>
        <translation>四式都成立则点在内部</translation>
    </message>
    <message>
        <source>The point is inside if it is nearer to the centre than the radius</source>
        <translation>点到圆心的距离小于半径则在内部</translation>
    </message>
    <message>
        <source>closest point</source>
        <translation>最近点</translation>
    </message>
    <message>
        <source>the centre is inside %1</source>
        <translation>圆心在 %1 内部</translation>
    </message>
    <message>
        <source>axis of least overlap</source>
        <translation>重叠最小的轴</translation>
    </message>
    <message>
        <source>separating axis</source>
        <translation>分离轴</translation>
    </message>
    <message>
        <source>shadow of A</source>
        <translation>A 的投影</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>shadow of B</source>
        <translation>B 的投影</translation>
    </message>
    <message>
        <source>A concave shape is tested in convex pieces; these are the two that decide.</source>
        <translation>凹图形被分成凸块来测试；这里是起决定作用的两块。</translation>
    </message>
    <message>
        <source>Their numbers were rounded in a TMX file, so they touch within %1.</source>
        <translation>它们的数值在 TMX 文件中经过舍入，因此相距 %1 以内都算接触。</translation>
    </message>
    <message>
        <source>A move of B that parts them; a shorter one may exist</source>
        <translation>能使两者分开的 B 的一种移动；可能还有更短的</translation>
    </message>
    <message>
        <source>The depth is the shortest move of B that parts them</source>
        <translation>深度是能使两者分开的 B 的最短移动</translation>
    </message>
    <message>
        <source>move</source>
        <translation>移动量</translation>
    </message>
    <message>
        <source>A concave shape is cut into convex pieces, which are tested in pairs</source>
        <translation>凹图形被切分为凸块，再逐对测试</translation>
    </message>
    <message>
        <source>some of the pieces overlap</source>
        <translation>有凸块相互重叠</translation>
    </message>
    <message>
        <source>Next Collision (Ctrl+.) goes to a hit, and explains it here.</source>
        <translation>“下一次碰撞”（Ctrl+.）会跳到一次碰撞，并在这里解释。</translation>
    </message>
    <message>
        <source>It is inside if all four hold</source>
        <translation>四个条件都成立则在内部</translation>
    </message>
    <message>
        <source>It is partly out if it is past any side</source>
        <translation>越过任一边界即为部分在外</translation>
    </message>
    <message>
        <source>It is wholly out if even its far end is past a side</source>
        <translation>连远端也越过某一边界即为完全在外</translation>
    </message>
    <message>
        <source>left</source>
        <translation>左</translation>
    </message>
    <message>
        <source>right</source>
        <translation>右</translation>
    </message>
    <message>
        <source>top</source>
        <translation>上</translation>
    </message>
    <message>
        <source>bottom</source>
        <translation>下</translation>
    </message>
    <message>
        <source>world.left</source>
        <translation>世界.左</translation>
    </message>
    <message>
        <source>world.right</source>
        <translation>世界.右</translation>
    </message>
    <message>
        <source>world.top</source>
        <translation>世界.上</translation>
    </message>
    <message>
        <source>world.bottom</source>
        <translation>世界.下</translation>
    </message>
    <message>
        <source>Left, right, top and bottom are those of its bounding box, in %1.</source>
        <translation>左、右、上、下指其包围盒的各边，单位为 %1。</translation>
    </message>
    <message>
        <source>They collide if all four hold</source>
        <translation>四个条件都成立则碰撞</translation>
    </message>
    <message>
        <source>The first two compare the shadows on the x axis, and the others those on the y axis, which points down.</source>
        <translation>前两条比较 x 轴上的投影，后两条比较 y 轴上的投影，y 轴朝下。</translation>
    </message>
    <message>
        <source>They collide if the centres are nearer than the sum of the radii</source>
        <translation>圆心距小于半径之和则碰撞</translation>
    </message>
    <message>
        <source>d is the distance from the centre to the point, dx and dy are its parts, and r is the radius.</source>
        <translation>d 是圆心到该点的距离，dx 和 dy 是它的分量，r 是半径。</translation>
    </message>
    <message>
        <source>d is the distance between the centres, dx and dy are its parts, and rA and rB are the radii.</source>
        <translation>d 是圆心距，dx 和 dy 是它的分量，rA 和 rB 是两个半径。</translation>
    </message>
    <message>
        <source>They collide if the closest point of %1 is within the radius</source>
        <translation>%1 的最近点在半径之内则碰撞</translation>
    </message>
    <message>
        <source>To find that point, clamp the centre between the sides of %1.</source>
        <translation>把圆心限制在 %1 的各边之间，即得到该点。</translation>
    </message>
    <message>
        <source>d is the distance from the centre to the closest point, dx and dy are its parts, and r is the radius.</source>
        <translation>d 是圆心到最近点的距离，dx 和 dy 是它的分量，r 是半径。</translation>
    </message>
    <message>
        <source>They collide if their shadows do on every axis</source>
        <translation>在每条轴上的投影都相交则碰撞</translation>
    </message>
    <message>
        <source>B.start</source>
        <translation>B.起点</translation>
    </message>
    <message>
        <source>A.end</source>
        <translation>A.终点</translation>
    </message>
    <message>
        <source>A shadow is the stretch of the axis that a shape covers, measured from the contact point.</source>
        <translation>投影是图形在轴上覆盖的区间，从接触点量起。</translation>
    </message>
    <message>
        <source>middle of the gap</source>
        <translation>间隙的中点</translation>
    </message>
    <message>
        <source>No collision: a joint pins them together.</source>
        <translation>不碰撞：它们被连接钉在一起。</translation>
    </message>
    <message>
        <source>Draw a ball, and drag its ring to give it a velocity. Then tap Space. A rectangle or a polygon stays fixed until you make it Free.</source>
        <translation>画一个小球，拖动它的圆环给它速度，然后按空格键。矩形和多边形在设为“自由”之前保持固定。</translation>
    </message>
    <message>
        <source>Drag two shapes together, or select both, to see the test that decides whether they collide.</source>
        <translation>把两个图形拖到一起，或同时选中它们，即可看到判断是否碰撞的检验。</translation>
    </message>
    <message>
        <source>The first two compare the shadows on the x axis, and the others those on the y axis.</source>
        <translation>前两条比较 x 轴上的投影，后两条比较 y 轴上的投影。</translation>
    </message>
    <message>
        <source>Right-click a number to pin it as a slider. Show has forces, trails and the centre-of-mass frame.</source>
        <translation>右键点击数值可将它固定为滑块。“显示”中有力、轨迹和质心参考系。</translation>
    </message>
</context>
<context>
    <name>HeadOnText</name>
    <message>
        <source>%1 hits %2 at %3, and sticks.</source>
        <translation>%1 在 %3 时撞上 %2 并粘住。</translation>
    </message>
    <message>
        <source>%1 hits %2 at %3.</source>
        <translation>%1 在 %3 撞上 %2。</translation>
    </message>
    <message>
        <source>Head-on. To the right is positive.</source>
        <translation>正碰。向右为正。</translation>
    </message>
    <message>
        <source>Head-on. Up is positive.</source>
        <translation>正碰。向上为正。</translation>
    </message>
    <message>
        <source>Head-on. Down is positive.</source>
        <translation>正碰。向下为正。</translation>
    </message>
    <message>
        <source>total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Velocity</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>动量</translation>
    </message>
    <message>
        <source>Kinetic energy</source>
        <translation>动能</translation>
    </message>
    <message>
        <source>Two laws give the velocities after</source>
        <translation>两条定律给出碰后速度</translation>
    </message>
    <message>
        <source>The velocity turns round</source>
        <translation>速度反向</translation>
    </message>
    <message>
        <source>impulse = change of m·v</source>
        <translation>冲量 = m·v 的变化量</translation>
    </message>
    <message>
        <source>energy lost</source>
        <translation>能量损失</translation>
    </message>
</context>
<context>
    <name>HelpWindow</name>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
</context>
<context>
    <name>JoinTool</name>
    <message>
        <source>Drag from a shape to another, or to the background. Esc when done.</source>
        <translation>从一个图形拖到另一个图形或背景上。完成后按 Esc。</translation>
    </message>
    <message>
        <source>Drag from a shape, along the way that it is to slide. Esc when done.</source>
        <translation>从图形出发，沿它要滑动的方向拖动。完成后按 Esc。</translation>
    </message>
    <message>
        <source>Click a shape to pin it to what lies behind it, or drag from the pin&apos;s place to another shape.</source>
        <translation>单击图形，把它钉在后面的物体上；或从销钉的位置拖到另一个图形。</translation>
    </message>
</context>
<context>
    <name>JointEventText</name>
    <message>
        <source>Other joints or contacts act at the same instant, and the velocities include them.</source>
        <translation>同一瞬间还有其他连接或接触在起作用，速度已包含它们的影响。</translation>
    </message>
    <message>
        <source>masses m₁ and m₂</source>
        <translation>质量 m₁ 和 m₂</translation>
    </message>
    <message>
        <source>mass m</source>
        <translation>质量 m</translation>
    </message>
    <message>
        <source>The string between %1 and %2 goes taut at %3.</source>
        <translation>%1 与 %2 之间的绳在 %3 时绷紧。</translation>
    </message>
    <message>
        <source>The string of %1 goes taut at %2.</source>
        <translation>%1 的绳在 %2 时绷紧。</translation>
    </message>
    <message>
        <source>The jerk acts along the string only</source>
        <translation>冲量只沿绳的方向</translation>
    </message>
    <message>
        <source>speed u at which its ends part</source>
        <translation>两端的分离速度 u</translation>
    </message>
    <message>
        <source>the string&apos;s restitution e</source>
        <translation>绳的恢复系数 e</translation>
    </message>
    <message>
        <source>m = 1 / Σ (1/m + (r×n)²/I)</source>
        <translation>m = 1 / Σ (1/m + (r×n)²/I)</translation>
    </message>
    <message>
        <source>reduced m = m₁m₂ / (m₁ + m₂)</source>
        <translation>约化质量 m = m₁m₂ / (m₁ + m₂)</translation>
    </message>
    <message>
        <source>impulse = (1 + e)·m·u</source>
        <translation>冲量 = (1 + e)·m·u</translation>
    </message>
    <message>
        <source>impulse</source>
        <translation>冲量</translation>
    </message>
    <message>
        <source>energy lost = ½·m·u²·(1 − e²)</source>
        <translation>能量损失 = ½·m·u²·(1 − e²)</translation>
    </message>
    <message>
        <source>energy lost</source>
        <translation>能量损失</translation>
    </message>
    <message>
        <source>Velocity (%1)</source>
        <translation>速度（%1）</translation>
    </message>
    <message>
        <source>%1 along the string</source>
        <translation>%1 沿绳方向</translation>
    </message>
    <message>
        <source>%1 across it</source>
        <translation>%1 垂直于绳</translation>
    </message>
    <message>
        <source>kinetic energy</source>
        <translation>动能</translation>
    </message>
    <message>
        <source>%1 hits %2 at %3, and sticks.</source>
        <translation>%1 在 %3 时撞上 %2 并粘住。</translation>
    </message>
    <message>
        <source>No hit can move what it sticks to, so that takes up all of its momentum.</source>
        <translation>它粘住的物体撞不动，所以它的动量全部被吸收。</translation>
    </message>
    <message>
        <source>Kinetic energy</source>
        <translation>动能</translation>
    </message>
    <message>
        <source>share of it lost</source>
        <translation>损失的比例</translation>
    </message>
    <message>
        <source>They go on as one body</source>
        <translation>它们合为一体继续运动</translation>
    </message>
    <message>
        <source>v = (m₁v₁ + m₂v₂) / (m₁ + m₂)</source>
        <translation>v = (m₁v₁ + m₂v₂) / (m₁ + m₂)</translation>
    </message>
    <message>
        <source>velocity of their centre of mass</source>
        <translation>质心的速度</translation>
    </message>
    <message>
        <source>Momentum (%1)</source>
        <translation>动量（%1）</translation>
    </message>
    <message>
        <source>Angular momentum about their centre of mass</source>
        <translation>绕质心的角动量</translation>
    </message>
    <message>
        <source>their common spin</source>
        <translation>共同的角速度</translation>
    </message>
    <message>
        <source>The joint changes their momentum, but has no moment about its mount.</source>
        <translation>连接会改变它们的动量，但对固定点没有力矩。</translation>
    </message>
    <message>
        <source>Angular momentum about the mount</source>
        <translation>绕固定点的角动量</translation>
    </message>
</context>
<context>
    <name>JointForm</name>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>标识</translation>
    </message>
    <message>
        <source>From</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>From x</source>
        <translation>起点 x</translation>
    </message>
    <message>
        <source>From y</source>
        <translation>起点 y</translation>
    </message>
    <message>
        <source>To</source>
        <translation>终点</translation>
    </message>
    <message>
        <source>To x</source>
        <translation>终点 x</translation>
    </message>
    <message>
        <source>To y</source>
        <translation>终点 y</translation>
    </message>
    <message>
        <source>Length of the joint</source>
        <translation>连接的长度</translation>
    </message>
    <message>
        <source>Restitution of the string</source>
        <translation>绳的恢复系数</translation>
    </message>
    <message>
        <source>Only pushes</source>
        <translation>只推不拉</translation>
    </message>
    <message>
        <source>It lets go once it has its length, as a plunger does.</source>
        <translation>恢复原长后就脱开，像弹射杆一样。</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Change %1</source>
        <translation>更改%1</translation>
    </message>
    <message>
        <source>What the joint joins</source>
        <translation>连接的对象</translation>
    </message>
    <message>
        <source>Joins</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>%1 joints</source>
        <translation>%1 个连接</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>%1 and the world</source>
        <translation>%1 和世界</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>多个值</translation>
    </message>
    <message>
        <source>Type of joint</source>
        <translation>连接的类型</translation>
    </message>
    <message>
        <source>Id of the joint</source>
        <translation>连接的标识</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Motor</source>
        <translation>马达</translation>
    </message>
    <message>
        <source>It turns the hinge, as far as its torque allows.</source>
        <translation>在力矩允许的范围内转动铰链。</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Key that runs the motor</source>
        <translation>启动马达的按键</translation>
    </message>
    <message>
        <source>Reverse key</source>
        <translation>反向按键</translation>
    </message>
    <message>
        <source>Key that runs the motor backward</source>
        <translation>使马达反转的按键</translation>
    </message>
    <message>
        <source>It counts from the drawn pose.</source>
        <translation>从绘制时的姿态算起。</translation>
    </message>
    <message>
        <source>Its length without a load. To compress the spring, make this longer than it is drawn.</source>
        <translation>不受力时的长度。要压缩弹簧，请把它设得比画出的长度更长。</translation>
    </message>
    <message>
        <source>Rest length</source>
        <translation>原长</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
</context>
<context>
    <name>LayersModel</name>
    <message>
        <source>Collides with</source>
        <translation>碰撞对象</translation>
    </message>
    <message>
        <source>%1 collides with %2</source>
        <translation>%1 与 %2 碰撞</translation>
    </message>
    <message>
        <source>Change Layer</source>
        <translation>更改图层</translation>
    </message>
</context>
<context>
    <name>LayersPanel</name>
    <message>
        <source>Layers</source>
        <translation>图层</translation>
    </message>
    <message>
        <source>Add…</source>
        <translation>添加…</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove Layer</source>
        <translation>移除图层</translation>
    </message>
    <message>
        <source>Add Layer</source>
        <translation>添加图层</translation>
    </message>
    <message>
        <source>Rename Layer</source>
        <translation>重命名图层</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>图层</translation>
    </message>
    <message>
        <source>Name:</source>
        <translation>名称：</translation>
    </message>
</context>
<context>
    <name>LevelForm</name>
    <message>
        <source>Player&apos;s width</source>
        <translation>玩家宽度</translation>
    </message>
    <message>
        <source>Player&apos;s height</source>
        <translation>玩家高度</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>Names, or selectors such as class:coin, layer:exits or property:goal, with commas between.</source>
        <translation>名称，或 class:coin、layer:exits、property:goal 之类的选择器，以英文逗号分隔。</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Slip</source>
        <translation>偏差上限</translation>
    </message>
    <message>
        <source>Smaller steps and gaps are faults.</source>
        <translation>小于此值的台阶和缝隙视为问题。</translation>
    </message>
    <message>
        <source>Report shapes that Box2D rejects.</source>
        <translation>报告 Box2D 不接受的图形。</translation>
    </message>
    <message>
        <source>The player must not get out</source>
        <translation>玩家不得离开世界</translation>
    </message>
    <message>
        <source>Player</source>
        <translation>玩家</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称识别</translation>
    </message>
    <message>
        <source>Goal</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Save Rules</source>
        <translation>保存规则</translation>
    </message>
    <message>
        <source>Rules are saved beside the scene, so save that first.</source>
        <translation>规则保存在场景旁边，请先保存场景。</translation>
    </message>
    <message>
        <source>These rules are not saved yet.</source>
        <translation>这些规则尚未保存。</translation>
    </message>
    <message>
        <source>As in %1, which carom lint reads too.</source>
        <translation>与 %1 一致，carom lint 也读取该文件。</translation>
    </message>
    <message>
        <source>There is no %1 yet.</source>
        <translation>还没有 %1。</translation>
    </message>
    <message>
        <source>Art</source>
        <translation>美术</translation>
    </message>
    <message>
        <source>Opacity of the art</source>
        <translation>美术的不透明度</translation>
    </message>
    <message>
        <source>Opacity</source>
        <translation>不透明度</translation>
    </message>
    <message>
        <source>Reference image</source>
        <translation>参考图像</translation>
    </message>
    <message>
        <source>Trace…</source>
        <translation>描边…</translation>
    </message>
    <message>
        <source>Trace the image</source>
        <translation>描出图像的轮廓</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove the image</source>
        <translation>移除该图像</translation>
    </message>
    <message>
        <source>Add an Image to Trace…</source>
        <translation>添加要描边的图像…</translation>
    </message>
    <message>
        <source>Add a reference image</source>
        <translation>添加参考图像</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Image x</source>
        <translation>图像 x</translation>
    </message>
    <message>
        <source>Image y</source>
        <translation>图像 y</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Image width</source>
        <translation>图像宽度</translation>
    </message>
    <message>
        <source>Image height</source>
        <translation>图像高度</translation>
    </message>
    <message>
        <source>Remove Image</source>
        <translation>移除图像</translation>
    </message>
    <message>
        <source>Pixels to one of Box2D&apos;s metres</source>
        <translation>Box2D 的 1 米对应的像素数</translation>
    </message>
    <message>
        <source>Metre</source>
        <translation>1 米</translation>
    </message>
    <message>
        <source>%1 has an error. Mend it in a text editor.</source>
        <translation>%1 有错误。请用文本编辑器修正。</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Some of this is a guess. Correct it, or save it for the whole game and for carom lint.</source>
        <translation>其中有些是推测。可以更正，或保存下来供整个游戏和 carom lint 使用。</translation>
    </message>
</context>
<context>
    <name>LoopText</name>
    <message>
        <source>In a game loop</source>
        <translation>在游戏循环中</translation>
    </message>
    <message>
        <source>A loop looks once a frame, and would find the ball %1 too deep. The exact mode turns it at the very instant.</source>
        <translation>循环每帧只检查一次，会发现球已陷入 %1。严格模式在接触的那一瞬间就让它转向。</translation>
    </message>
    <message>
        <source>%1 overshoots into %2.</source>
        <translation>%1 冲进了 %2。</translation>
    </message>
    <message>
        <source>Rough: push it straight out</source>
        <translation>粗略：直接推出</translation>
    </message>
    <message>
        <source>Wrong place: s = d·tan θ = %1 from where it touched.</source>
        <translation>位置错误：距接触点 s = d·tan θ = %1。</translation>
    </message>
    <message>
        <source>Precise: go back to the touch</source>
        <translation>精确：退回接触点</translation>
    </message>
    <message>
        <source>Right place, but it waits there for the next frame, so it is %1 late.</source>
        <translation>位置正确，但它要在那里等到下一帧，所以迟了 %1。</translation>
    </message>
    <message>
        <source>Carom&apos;s Precise mode does this only at the world&apos;s sides. At an obstacle it does as Rough does.</source>
        <translation>Carom 的精确模式只在世界边界这样做。遇到障碍物时与粗略模式相同。</translation>
    </message>
    <message>
        <source>Exact: do the same, then fly on</source>
        <translation>严格：同样退回，再继续飞行</translation>
    </message>
    <message>
        <source>It uses the rest of the frame, so it has the right place at the right time.</source>
        <translation>它用上了这一帧剩下的时间，所以位置和时间都正确。</translation>
    </message>
    <message>
        <source>%1 wraps at %2.</source>
        <translation>%1 在%2绕回。</translation>
    </message>
    <message>
        <source>%1 is removed at %2.</source>
        <translation>%1 在%2被移除。</translation>
    </message>
    <message>
        <source>%1 leaves at %2, and respawns.</source>
        <translation>%1 从%2离开并重生。</translation>
    </message>
    <message>
        <source>The side acts once the ball&apos;s centre reaches it.</source>
        <translation>球心到达边界时，边界才起作用。</translation>
    </message>
    <message>
        <source>The side acts once all of the shape is past it.</source>
        <translation>整个图形越过边界后，边界才起作用。</translation>
    </message>
    <message>
        <source>radius r</source>
        <translation>半径 r</translation>
    </message>
    <message>
        <source>r, from its centre to its last point</source>
        <translation>r，从中心到最后越过的点</translation>
    </message>
    <message>
        <source>A loop looks once a frame, so it finds the shape %1 past that.</source>
        <translation>循环每帧只检查一次，所以发现时图形已多走了 %1。</translation>
    </message>
    <message>
        <source>The exact mode acts at the very instant.</source>
        <translation>严格模式在那一瞬间就处理。</translation>
    </message>
</context>
<context>
    <name>MapSaver</name>
    <message>
        <source>No file changes.</source>
        <translation>没有文件会改变。</translation>
    </message>
    <message>
        <source>These files change, in the edited places alone:</source>
        <translation>以下文件会改变，且仅限编辑过的地方：</translation>
    </message>
    <message>
        <source>%1, a tileset: its shapes change in every map that shares it</source>
        <translation>%1（图块集）：共用它的每张地图中的图形都会改变</translation>
    </message>
    <message>
        <source>%1, the rules of every map in its folder and below</source>
        <translation>%1：适用于所在文件夹及其子文件夹中所有地图的规则</translation>
    </message>
    <message>
        <source>A map cannot hold these, so only a scene would keep them: %1.</source>
        <translation>地图无法保存以下内容，只有场景才能保留：%1。</translation>
    </message>
    <message>
        <source>Saving %1…</source>
        <translation>正在保存 %1…</translation>
    </message>
    <message>
        <source>It has changed on disk, or is gone, since it was read.</source>
        <translation>读取之后，它已在磁盘上被更改或删除。</translation>
    </message>
    <message>
        <source>The comments in the rules are not kept.</source>
        <translation>规则中的注释不会保留。</translation>
    </message>
    <message>
        <source>Save the changes into the map “%1”?</source>
        <translation>要将更改保存到地图“%1”吗？</translation>
    </message>
    <message>
        <source>Save to &amp;Map</source>
        <translation>保存到地图(&amp;M)</translation>
    </message>
    <message>
        <source>Save as &amp;Scene…</source>
        <translation>另存为场景(&amp;S)…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>The map was not saved. Your edits are still open.</source>
        <translation>地图未保存。你的编辑仍然保留在窗口中。</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
</context>
<context>
    <name>MapsPanel</name>
    <message>
        <source>Picture of the Doors…</source>
        <translation>门的总览图…</translation>
    </message>
    <message>
        <source>Picture of the doors</source>
        <translation>门的总览图</translation>
    </message>
    <message>
        <source>Summary of the game</source>
        <translation>游戏概况</translation>
    </message>
    <message>
        <source>Search the maps</source>
        <translation>搜索地图</translation>
    </message>
    <message>
        <source>Maps</source>
        <translation>地图</translation>
    </message>
    <message>
        <source>%1: nothing is solid, so it is not taken for a level.</source>
        <translation>%1：没有任何实体，因此不视为关卡。</translation>
    </message>
    <message>
        <source>It cannot be checked</source>
        <translation>无法检查</translation>
    </message>
    <message>
        <source>Open a Tiled map or a game&apos;s folder, to list its maps.</source>
        <translation>打开一张 Tiled 地图或游戏文件夹，即可列出其中的地图。</translation>
    </message>
    <message>
        <source>Maps: %1. Doors: %2</source>
        <translation>地图：%1。门：%2</translation>
    </message>
    <message>
        <source>Findings: %1</source>
        <translation>问题：%1</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
</context>
<context>
    <name>MeasureTool</name>
    <message>
        <source>Drag to measure a distance and its direction. Shift keeps to steps of 15°.</source>
        <translation>拖动以测量距离及其方向。按住 Shift 以 15° 为步长。</translation>
    </message>
    <message>
        <source>%1. Drag on from an end to measure the angle there.</source>
        <translation>%1。从一个端点继续拖动，可测量该处的夹角。</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>&amp;Tools</source>
        <translation>工具(&amp;T)</translation>
    </message>
    <message>
        <source>Snap to &amp;Grid</source>
        <translation>吸附到网格(&amp;G)</translation>
    </message>
    <message>
        <source>Snap to &amp;Shapes</source>
        <translation>吸附到图形(&amp;S)</translation>
    </message>
    <message>
        <source>Snap to &amp;Contact</source>
        <translation>吸附到接触(&amp;C)</translation>
    </message>
    <message>
        <source>Solid &amp;Drag</source>
        <translation>实体拖动(&amp;D)</translation>
    </message>
    <message>
        <source>Grid Si&amp;ze…</source>
        <translation>网格大小(&amp;Z)…</translation>
    </message>
    <message>
        <source>Grid size</source>
        <translation>网格大小</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>&amp;Simulation</source>
        <translation>模拟(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>暂停(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Play</source>
        <translation>播放(&amp;P)</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Pause (Space)</source>
        <translation>暂停（空格）</translation>
    </message>
    <message>
        <source>Play (Space)</source>
        <translation>播放（空格）</translation>
    </message>
    <message>
        <source>Step &amp;Forward</source>
        <translation>前进一帧(&amp;F)</translation>
    </message>
    <message>
        <source>Step &amp;Back</source>
        <translation>后退一帧(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Next Collision</source>
        <translation>下一次碰撞(&amp;N)</translation>
    </message>
    <message>
        <source>Pre&amp;vious Collision</source>
        <translation>上一次碰撞(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Reset</source>
        <translation>重置(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Keep This State</source>
        <translation>保留当前状态(&amp;K)</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>加快</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>减慢</translation>
    </message>
    <message>
        <source>&amp;Compare Bounce Modes</source>
        <translation>对比反弹模式(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Add Random Balls…</source>
        <translation>添加随机小球(&amp;A)…</translation>
    </message>
    <message>
        <source>Number of balls</source>
        <translation>小球数量</translation>
    </message>
    <message>
        <source>Add Random Balls</source>
        <translation>添加随机小球</translation>
    </message>
    <message>
        <source>Pause When the Selected Shape &amp;Hits</source>
        <translation>所选图形碰撞时暂停(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Compare Bounce Modes (Balls Only)</source>
        <translation>对比反弹模式（仅限小球）(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Let the Shapes Fall</source>
        <translation>让图形落下(&amp;L)</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
</context>
<context>
    <name>MoveDrag</name>
    <message>
        <source>Duplicate</source>
        <translation>创建副本</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>移动</translation>
    </message>
</context>
<context>
    <name>PhysicsRows</name>
    <message>
        <source>Mixed</source>
        <translation>多个值</translation>
    </message>
    <message>
        <source>Sensor</source>
        <translation>传感器</translation>
    </message>
    <message>
        <source>Own restitution</source>
        <translation>自身的恢复系数</translation>
    </message>
    <message>
        <source>Own friction</source>
        <translation>自身的摩擦系数</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Endless</source>
        <translation>无限</translation>
    </message>
    <message>
        <source>Pocket</source>
        <translation>球袋</translation>
    </message>
    <message>
        <source>Middle</source>
        <translation>中心</translation>
    </message>
    <message>
        <source>Motion</source>
        <translation>运动</translation>
    </message>
    <message>
        <source>Velocity</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>位移</translation>
    </message>
    <message>
        <source>Pivot</source>
        <translation>转轴</translation>
    </message>
    <message>
        <source>Key that moves it</source>
        <translation>使它运动的按键</translation>
    </message>
    <message>
        <source>Key that moves it the other way</source>
        <translation>使它反向运动的按键</translation>
    </message>
    <message>
        <source>Free shapes pass through a sensor, and the log tells when.</source>
        <translation>自由图形会穿过传感器，日志会记下时间。</translation>
    </message>
    <message>
        <source>It stays where it is drawn.</source>
        <translation>它停在画出的位置。</translation>
    </message>
    <message>
        <source>It follows a path or a key, and no hit can stop it.</source>
        <translation>它沿路径或随按键运动，任何碰撞都无法使它停下。</translation>
    </message>
    <message>
        <source>Gravity and hits move it.</source>
        <translation>它在重力和碰撞的作用下运动。</translation>
    </message>
    <message>
        <source>Sticky</source>
        <translation>粘性</translation>
    </message>
    <message>
        <source>It sticks to the first thing that it hits.</source>
        <translation>它会粘在最先撞到的物体上。</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>The speed that it adds at each hit.</source>
        <translation>每次碰撞时它增加的速率。</translation>
    </message>
    <message>
        <source>The time there and back.</source>
        <translation>往返一次的时间。</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Reverse key</source>
        <translation>反向按键</translation>
    </message>
</context>
<context>
    <name>PinnedNumber</name>
    <message>
        <source>Slider&apos;s menu</source>
        <translation>滑块菜单</translation>
    </message>
    <message>
        <source>Set the Range…</source>
        <translation>设置范围…</translation>
    </message>
    <message>
        <source>Remove the Slider</source>
        <translation>移除滑块</translation>
    </message>
    <message>
        <source>%1, at the start</source>
        <translation>%1（初始值）</translation>
    </message>
    <message>
        <source>Slider</source>
        <translation>滑块</translation>
    </message>
</context>
<context>
    <name>PlotsPanel</name>
    <message>
        <source>Time span of the plots</source>
        <translation>图表的时间跨度</translation>
    </message>
    <message>
        <source>Plotted quantity</source>
        <translation>绘制的量</translation>
    </message>
    <message>
        <source>Export this plot</source>
        <translation>导出此图表</translation>
    </message>
    <message>
        <source>Export this plot as a picture or as CSV</source>
        <translation>将此图表导出为图片或 CSV</translation>
    </message>
    <message>
        <source>Play to plot.</source>
        <translation>播放后开始绘图。</translation>
    </message>
    <message>
        <source>Select up to eight free shapes.</source>
        <translation>请选择最多八个自由图形。</translation>
    </message>
    <message>
        <source>Select up to eight rods, strings or springs.</source>
        <translation>请选择最多八根杆、绳或弹簧。</translation>
    </message>
</context>
<context>
    <name>Rules</name>
    <message>
        <source>crossing the world&apos;s border</source>
        <translation>跨越世界边界</translation>
    </message>
    <message>
        <source>outside the world</source>
        <translation>位于世界之外</translation>
    </message>
    <message>
        <source>crosses itself</source>
        <translation>自相交</translation>
    </message>
    <message>
        <source>has no size</source>
        <translation>没有尺寸</translation>
    </message>
    <message>
        <source>Nothing is solid</source>
        <translation>没有实体</translation>
    </message>
    <message>
        <source>Say which layers, classes or properties are solid.</source>
        <translation>请指定哪些图层、类或属性是实体。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>台阶</translation>
    </message>
    <message>
        <source>Make the two flush.</source>
        <translation>请使两者齐平。</translation>
    </message>
    <message>
        <source>Crack</source>
        <translation>缝隙</translation>
    </message>
    <message>
        <source>Close the gap.</source>
        <translation>请闭合缝隙。</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>Delete one of the two.</source>
        <translation>请删除其中一个。</translation>
    </message>
    <message>
        <source>Bad polygon</source>
        <translation>多边形有误</translation>
    </message>
    <message>
        <source>Move or remove that vertex.</source>
        <translation>请移动或删除该顶点。</translation>
    </message>
    <message>
        <source>Rejected by the engine</source>
        <translation>引擎不接受</translation>
    </message>
    <message>
        <source>Split or simplify it, or export with convert --convex.</source>
        <translation>请拆分或简化它，或用 convert --convex 导出。</translation>
    </message>
    <message>
        <source>Missing collider</source>
        <translation>缺少碰撞体</translation>
    </message>
    <message>
        <source>Make the tile solid, or accept it if it is a secret way.</source>
        <translation>请将该图块设为实体；如果它是暗道，则接受此问题。</translation>
    </message>
    <message>
        <source>Buried</source>
        <translation>被埋住</translation>
    </message>
    <message>
        <source>Move it into the open.</source>
        <translation>请把它移到空旷处。</translation>
    </message>
    <message>
        <source>Unreachable</source>
        <translation>无法到达</translation>
    </message>
    <message>
        <source>Open a way that the player fits through.</source>
        <translation>请开出一条玩家能通过的路。</translation>
    </message>
    <message>
        <source>Leak</source>
        <translation>漏洞</translation>
    </message>
    <message>
        <source>Close the way out.</source>
        <translation>请堵住出口。</translation>
    </message>
    <message>
        <source>Door to no map</source>
        <translation>门通往不存在的地图</translation>
    </message>
    <message>
        <source>Door without a landing</source>
        <translation>门没有落点</translation>
    </message>
    <message>
        <source>Door off the map</source>
        <translation>落点在地图之外</translation>
    </message>
    <message>
        <source>Move the landing on to its map.</source>
        <translation>请把落点移到地图内。</translation>
    </message>
    <message>
        <source>Door into a wall</source>
        <translation>落点在墙里</translation>
    </message>
    <message>
        <source>Move the landing into the open.</source>
        <translation>请把落点移到空地上。</translation>
    </message>
    <message>
        <source>Correct its name, or check a folder that holds both maps. Accept it if only the game&apos;s code has that place.</source>
        <translation>请改正地图名称，或检查同时包含这两张地图的文件夹。如果该地点只存在于游戏代码中，请接受此项。</translation>
    </message>
    <message>
        <source>Give it a landing in that map.</source>
        <translation>请为它指定一个位于该地图中的落点。</translation>
    </message>
</context>
<context>
    <name>SceneForm</name>
    <message>
        <source>World</source>
        <translation>世界</translation>
    </message>
    <message>
        <source>World width</source>
        <translation>世界宽度</translation>
    </message>
    <message>
        <source>World height</source>
        <translation>世界高度</translation>
    </message>
    <message>
        <source>Corner</source>
        <translation>左上角</translation>
    </message>
    <message>
        <source>World x</source>
        <translation>世界 x</translation>
    </message>
    <message>
        <source>World y</source>
        <translation>世界 y</translation>
    </message>
    <message>
        <source>Touching is a collision</source>
        <translation>接触算作碰撞</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Unit of length</source>
        <translation>长度单位</translation>
    </message>
    <message>
        <source>Convert</source>
        <translation>换算</translation>
    </message>
    <message>
        <source>A new unit converts every number, with 100 px to the metre. Otherwise the numbers stay.</source>
        <translation>更换单位时换算所有数值，100 px 为 1 米。否则数值保持不变。</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>w</source>
        <translation>宽</translation>
    </message>
    <message>
        <source>h</source>
        <translation>高</translation>
    </message>
    <message>
        <source>y points up, as in a textbook</source>
        <translation>y 轴向上，与课本一致</translation>
    </message>
    <message>
        <source>Background</source>
        <translation>背景</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
</context>
<context>
    <name>SelectTool</name>
    <message>
        <source>Drag a vertex, or a small dot to add one. Double-click a vertex to remove it. Esc when done.</source>
        <translation>拖动顶点，或拖动小圆点添加顶点。双击顶点可将其删除。按 Esc 结束。</translation>
    </message>
    <message>
        <source>Double-click or press Enter to edit the vertices.</source>
        <translation>双击或按 Enter 编辑顶点。</translation>
    </message>
    <message>
        <source>Drag a shape to move it. Scroll to zoom, Space-drag to pan, tap Space to play.</source>
        <translation>拖动图形以移动。滚轮缩放，按住空格拖动平移，轻按空格播放。</translation>
    </message>
    <message>
        <source>Shift+click another shape to see why they collide. Ctrl toggles snapping.</source>
        <translation>按住 Shift 单击另一个图形，查看它们为何碰撞。Ctrl 切换吸附。</translation>
    </message>
    <message>
        <source>Remove Vertex</source>
        <translation>删除顶点</translation>
    </message>
    <message>
        <source>Drag the note to move it. Double-click to change or delete it.</source>
        <translation>拖动注释可移动它，双击可修改或删除。</translation>
    </message>
    <message>
        <source>Drag either shape, and watch the test change.</source>
        <translation>拖动任一图形，观察检测如何变化。</translation>
    </message>
    <message>
        <source>Drag the cross to move the pivot, and the ring at the arc&apos;s end to set the turn.</source>
        <translation>拖动十字可移动转轴，拖动弧线末端的圆环可设置转动。</translation>
    </message>
    <message>
        <source>Drag the ring at the path&apos;s end to set where it goes.</source>
        <translation>拖动路径末端的圆环可设置它的去向。</translation>
    </message>
    <message>
        <source>Play with the keys %1.</source>
        <translation>用按键 %1 来玩。</translation>
    </message>
    <message>
        <source>Dragging a free shape or its arrow now changes only this run. Keep This State makes it the start.</source>
        <translation>此时拖动自由图形或其箭头只影响本次运行。“保留当前状态”可将其设为起点。</translation>
    </message>
    <message>
        <source>Drag the ring at the arrow&apos;s tip to set the velocity, and the diamond to set the spin.</source>
        <translation>拖动箭头尖端的圆环可设置速度，拖动菱形可设置自转。</translation>
    </message>
    <message>
        <source>Drag an obstacle to bat the free shapes. Pause to edit it.</source>
        <translation>拖动障碍物可击打自由图形。暂停后才能编辑它。</translation>
    </message>
    <message>
        <source>Drag an end of the joint to move it. Properties has its type and its values.</source>
        <translation>拖动连接的端点可移动它。类型和数值在“属性”中。</translation>
    </message>
    <message>
        <source>Drag the shape to pull it.</source>
        <translation>拖动图形即可拉它。</translation>
    </message>
    <message>
        <source>Drag the shape to pose it. To move its anchors too, select them with it.</source>
        <translation>拖动图形可摆出姿态。要连同固定点一起移动，请把它们一并选中。</translation>
    </message>
    <message>
        <source>Click to go through to %1. Shift+click selects the door.</source>
        <translation>单击可前往 %1。Shift+单击可选中这扇门。</translation>
    </message>
    <message>
        <source>Drag to move where the door from %1 lands. Click to go to that door.</source>
        <translation>拖动可移动来自 %1 的门的落点。单击可前往那扇门。</translation>
    </message>
    <message>
        <source>Click to go to the door in %1.</source>
        <translation>单击可前往 %1 中的门。</translation>
    </message>
    <message>
        <source>Double-click to draw this tile&apos;s shape.</source>
        <translation>双击可绘制此图块的形状。</translation>
    </message>
</context>
<context>
    <name>SelectionForm</name>
    <message>
        <source>Change %1</source>
        <translation>更改%1</translation>
    </message>
</context>
<context>
    <name>ShapeForm</name>
    <message>
        <source>Id</source>
        <translation>标识</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Velocity</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>图层</translation>
    </message>
    <message>
        <source>%1 shapes</source>
        <translation>%1 个图形</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Choose a colour</source>
        <translation>选择颜色</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>多个值</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Number of the vertex</source>
        <translation>顶点序号</translation>
    </message>
    <message>
        <source>Vertex x</source>
        <translation>顶点 x</translation>
    </message>
    <message>
        <source>Vertex y</source>
        <translation>顶点 y</translation>
    </message>
    <message>
        <source>Vertex</source>
        <translation>顶点</translation>
    </message>
    <message>
        <source>Its position</source>
        <translation>顶点位置</translation>
    </message>
    <message>
        <source>of %1</source>
        <translation>共 %1 个</translation>
    </message>
    <message>
        <source>I / (m·r²): 0.4 for a sphere, 0.5 for a disc and 1 for a ring.</source>
        <translation>I / (m·r²)：实心球为 0.4，圆盘为 0.5，圆环为 1。</translation>
    </message>
    <message>
        <source>Can turn</source>
        <translation>可转动</translation>
    </message>
    <message>
        <source>Without this, the shape keeps its angle whatever hits it.</source>
        <translation>取消勾选后，无论受到什么碰撞，图形都保持角度不变。</translation>
    </message>
    <message>
        <source>The angle of the velocity, from the x axis toward the y axis.</source>
        <translation>速度的方向角，从 x 轴转向 y 轴。</translation>
    </message>
    <message>
        <source>Centre</source>
        <translation>中心</translation>
    </message>
    <message>
        <source>w</source>
        <translation>宽</translation>
    </message>
    <message>
        <source>h</source>
        <translation>高</translation>
    </message>
    <message>
        <source>How far it has turned.</source>
        <translation>它已转过的角度。</translation>
    </message>
    <message>
        <source>values at the start</source>
        <translation>初始值</translation>
    </message>
    <message>
        <source>measured from the ground</source>
        <translation>相对于地面</translation>
    </message>
    <message>
        <source>Rolls as</source>
        <translation>滚动方式</translation>
    </message>
    <message>
        <source>A sphere</source>
        <translation>实心球</translation>
    </message>
    <message>
        <source>A disc</source>
        <translation>圆盘</translation>
    </message>
    <message>
        <source>A ring</source>
        <translation>圆环</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
</context>
<context>
    <name>ShapesPanel</name>
    <message>
        <source>Shapes</source>
        <translation>图形</translation>
    </message>
    <message>
        <source>Search by name, type or layer</source>
        <translation>按名称、类型或图层搜索</translation>
    </message>
    <message>
        <source>Search shapes</source>
        <translation>搜索图形</translation>
    </message>
</context>
<context>
    <name>SimulationForm</name>
    <message>
        <source>Bounce</source>
        <translation>反弹</translation>
    </message>
    <message>
        <source>Gravity</source>
        <translation>重力</translation>
    </message>
    <message>
        <source>Restitution</source>
        <translation>恢复系数</translation>
    </message>
    <message>
        <source>Balls collide with each other</source>
        <translation>小球之间相互碰撞</translation>
    </message>
    <message>
        <source>Bounce mode</source>
        <translation>反弹模式</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Shows the other two bounce modes as ghosts.</source>
        <translation>以虚影显示另外两种反弹模式。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>The seed must be a whole number.</source>
        <translation>随机种子必须是整数。</translation>
    </message>
    <message>
        <source>Opposite sides are joined, and balls collide across the seam.</source>
        <translation>对边相连，小球可跨接缝碰撞。</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>边界</translation>
    </message>
    <message>
        <source>All sides</source>
        <translation>所有边</translation>
    </message>
    <message>
        <source>Emitter</source>
        <translation>发射器</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Slows each ball at a constant rate until it stops, as on a table seen from above.</source>
        <translation>使每个小球匀减速直到停下，如同俯视的台面。</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Clear the recorded input</source>
        <translation>清除记录的操作</translation>
    </message>
    <message>
        <source>Recorded input</source>
        <translation>记录的操作</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Why some settings are off</source>
        <translation>部分设置不可用的原因</translation>
    </message>
    <message>
        <source>Coulomb&apos;s coefficient. With it, shapes grip, spin and roll.</source>
        <translation>库仑摩擦系数。有了它，图形才会抓住表面、自转和滚动。</translation>
    </message>
    <message>
        <source>The shape bounces off.</source>
        <translation>图形被弹回。</translation>
    </message>
    <message>
        <source>Once wholly out, the shape comes in at the opposite side.</source>
        <translation>图形完全出界后从对边进入。</translation>
    </message>
    <message>
        <source>Once wholly out, the shape is deleted.</source>
        <translation>图形完全出界后被删除。</translation>
    </message>
    <message>
        <source>Once wholly out, the shape restarts at the emitter.</source>
        <translation>图形完全出界后从发射器重新出发。</translation>
    </message>
    <message>
        <source>The shape flies on.</source>
        <translation>图形继续飞行。</translation>
    </message>
    <message>
        <source>Where free shapes restart, after a side set to Respawn or a pocket has taken them.</source>
        <translation>自由图形被设为“重生”的边界或球袋收走后，从这里重新出发。</translation>
    </message>
    <message>
        <source>Other modes, table drag and periodic sides need all free shapes to be plain balls, without joints.</source>
        <translation>只有自由图形全是普通小球且没有连接时，才能使用其他模式、台面阻力和周期边界。</translation>
    </message>
    <message>
        <source>From 0, where a hit gives no bounce, to 1, where it loses no energy.</source>
        <translation>从 0（不反弹）到 1（不损失能量）。</translation>
    </message>
    <message>
        <source>Finds the very instant of each hit, even between two frames. The ball is on the true path, and on time.</source>
        <translation>求出每次碰撞的确切时刻，即使在两帧之间。球在真实路径上，时间也正确。</translation>
    </message>
    <message>
        <source>Moves a whole frame, then goes back to where the ball touched. It is on the true path, but a little late.</source>
        <translation>先移动一整帧，再退回到球接触的位置。球在真实路径上，但稍迟。</translation>
    </message>
    <message>
        <source>Moves a whole frame, then pushes the ball straight back out. It leaves the true path.</source>
        <translation>先移动一整帧，再把球直接推出。球会偏离真实路径。</translation>
    </message>
    <message>
        <source>At 0 a hit ends the slip, and at 1 it reverses it, as a superball does.</source>
        <translation>为 0 时碰撞使滑动停止，为 1 时使滑动反向，就像弹力球。</translation>
    </message>
    <message>
        <source>With it, balls roll to rest and heaps stand.</source>
        <translation>有了它，球会滚到停下，沙堆也能立住。</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Velocity x</source>
        <translation>x 方向速度</translation>
    </message>
    <message>
        <source>to</source>
        <translation>至</translation>
    </message>
    <message>
        <source>Velocity y</source>
        <translation>y 方向速度</translation>
    </message>
</context>
<context>
    <name>SolidRows</name>
    <message>
        <source>The player can drop through</source>
        <translation>玩家可以向下穿过</translation>
    </message>
    <message>
        <source>Draw the Tile&apos;s Shape…</source>
        <translation>绘制图块的形状…</translation>
    </message>
    <message>
        <source>Draw the tile&apos;s shape</source>
        <translation>绘制图块的形状</translation>
    </message>
    <message>
        <source>Select a solid tile that has no shape of its own, such as a slope.</source>
        <translation>请选中一个本身没有形状的实体图块，例如斜坡。</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视角</translation>
    </message>
    <message>
        <source>From the side</source>
        <translation>侧视</translation>
    </message>
    <message>
        <source>From above</source>
        <translation>俯视</translation>
    </message>
    <message>
        <source>Not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Side (guessed)</source>
        <translation>侧视（推测）</translation>
    </message>
    <message>
        <source>Above (guessed)</source>
        <translation>俯视（推测）</translation>
    </message>
    <message>
        <source>Solid</source>
        <translation>实体</translation>
    </message>
    <message>
        <source>One-way</source>
        <translation>单向</translation>
    </message>
    <message>
        <source>Ladder</source>
        <translation>梯子</translation>
    </message>
    <message>
        <source>What to tick</source>
        <translation>要勾选的类别</translation>
    </message>
    <message>
        <source>Search the choices</source>
        <translation>搜索选项</translation>
    </message>
    <message>
        <source>Search layers, classes, properties</source>
        <translation>搜索图层、类、属性</translation>
    </message>
    <message>
        <source>Choices of what is solid</source>
        <translation>可作为实体的内容</translation>
    </message>
    <message>
        <source>Change Rules</source>
        <translation>更改规则</translation>
    </message>
</context>
<context>
    <name>TileBoard</name>
    <message>
        <source>The tile&apos;s shape</source>
        <translation>图块的形状</translation>
    </message>
    <message>
        <source>A Tile&apos;s Shape</source>
        <translation>图块的形状</translation>
    </message>
    <message>
        <source>The tiles that get the shape</source>
        <translation>使用此形状的图块</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Whole Tile</source>
        <translation>整个图块</translation>
    </message>
    <message>
        <source>Drag a corner to move it. Drag it on to the next, or double-click it, to remove it. Click elsewhere to add one.</source>
        <translation>拖动顶点可移动它。把它拖到相邻顶点上或双击它可将其删除。单击别处可添加顶点。</translation>
    </message>
    <message>
        <source>For</source>
        <translation>用于</translation>
    </message>
</context>
<context>
    <name>TimelineBar</name>
    <message>
        <source>Speed</source>
        <translation>播放速度</translation>
    </message>
    <message>
        <source>Pace</source>
        <translation>实际速度</translation>
    </message>
    <message>
        <source>Frame and time</source>
        <translation>帧与时间</translation>
    </message>
    <message>
        <source>frame %1 · %2 s</source>
        <translation>第 %1 帧 · %2 秒</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间轴</translation>
    </message>
    <message>
        <source>Too heavy: running at %1×</source>
        <translation>场景过重：实际为 %1×</translation>
    </message>
</context>
<context>
    <name>Ui</name>
    <message>
        <source>gap %1</source>
        <translation>间隙 %1</translation>
    </message>
    <message>
        <source>depth %1</source>
        <translation>深度 %1</translation>
    </message>
    <message>
        <source>Quadtree: %1 pairs tested</source>
        <translation>四叉树：测试了 %1 对</translation>
    </message>
    <message>
        <source>Brute force: %1 pairs</source>
        <translation>暴力法：%1 对</translation>
    </message>
    <message>
        <source>Emitter</source>
        <translation>发射器</translation>
    </message>
    <message>
        <source>Rectangle</source>
        <translation>矩形</translation>
    </message>
    <message>
        <source>Circle</source>
        <translation>圆</translation>
    </message>
    <message>
        <source>Point</source>
        <translation>点</translation>
    </message>
    <message>
        <source>Ball</source>
        <translation>小球</translation>
    </message>
    <message>
        <source>Polygon</source>
        <translation>多边形</translation>
    </message>
    <message>
        <source>Polyline</source>
        <translation>折线</translation>
    </message>
    <message>
        <source>Capsule</source>
        <translation>胶囊</translation>
    </message>
    <message>
        <source>Apart</source>
        <translation>分离</translation>
    </message>
    <message>
        <source>Touching</source>
        <translation>接触</translation>
    </message>
    <message>
        <source>Overlapping</source>
        <translation>重叠</translation>
    </message>
    <message>
        <source>Left</source>
        <translation>左</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>右</translation>
    </message>
    <message>
        <source>Top</source>
        <translation>上</translation>
    </message>
    <message>
        <source>Bottom</source>
        <translation>下</translation>
    </message>
    <message>
        <source>Bounce</source>
        <translation>反弹</translation>
    </message>
    <message>
        <source>Wrap</source>
        <translation>绕回</translation>
    </message>
    <message>
        <source>Periodic</source>
        <translation>周期</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Respawn</source>
        <translation>重生</translation>
    </message>
    <message>
        <source>Open</source>
        <comment>edge mode</comment>
        <translation>开放</translation>
    </message>
    <message>
        <source>Exact</source>
        <translation>严格</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加%1</translation>
    </message>
    <message>
        <source>Resize</source>
        <translation>调整大小</translation>
    </message>
    <message>
        <source>radius %1</source>
        <translation>半径 %1</translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Add Vertex</source>
        <translation>添加顶点</translation>
    </message>
    <message>
        <source>Move Vertex</source>
        <translation>移动顶点</translation>
    </message>
    <message>
        <source>Set Velocity</source>
        <translation>设置速度</translation>
    </message>
    <message>
        <source>Move Emitter</source>
        <translation>移动发射器</translation>
    </message>
    <message>
        <source>Drag out from the centre, or click for the usual size.</source>
        <translation>从中心向外拖动，或单击使用默认大小。</translation>
    </message>
    <message>
        <source>Select</source>
        <translation>选择</translation>
    </message>
    <message>
        <source>Drag from corner to corner. Shift makes a square, Alt draws from the centre.</source>
        <translation>从一角拖到对角。按住 Shift 画正方形，按住 Alt 从中心画。</translation>
    </message>
    <message>
        <source>Click to place a point.</source>
        <translation>单击以放置一个点。</translation>
    </message>
    <message>
        <source>Drag from end to end. Shift keeps to steps of 15°.</source>
        <translation>从一端拖到另一端。按住 Shift 以 15° 为步长。</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Notice</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Nothing was exported.</source>
        <translation>未能导出。</translation>
    </message>
    <message>
        <source>No recent files</source>
        <translation>没有最近的文件</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Examples</source>
        <translation>示例(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>E&amp;xport</source>
        <translation>导出(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Picture…</source>
        <translation>图片(&amp;P)…</translation>
    </message>
    <message>
        <source>Export Picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>&amp;Film of the Run…</source>
        <translation>运行动画(&amp;F)…</translation>
    </message>
    <message>
        <source>Export Film</source>
        <translation>导出动画</translation>
    </message>
    <message>
        <source>Tiled &amp;Map…</source>
        <translation>Tiled 地图(&amp;M)…</translation>
    </message>
    <message>
        <source>Export Tiled Map</source>
        <translation>导出 Tiled 地图</translation>
    </message>
    <message>
        <source>&amp;Trace as CSV…</source>
        <translation>轨迹（CSV）(&amp;T)…</translation>
    </message>
    <message>
        <source>Export Trace</source>
        <translation>导出轨迹</translation>
    </message>
    <message>
        <source>&amp;Events as CSV…</source>
        <translation>事件（CSV）(&amp;E)…</translation>
    </message>
    <message>
        <source>Export Events</source>
        <translation>导出事件</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>请另选一个名称。</translation>
    </message>
    <message>
        <source>“%1” already exists. Replace it?</source>
        <translation>“%1”已存在。要替换它吗？</translation>
    </message>
    <message>
        <source>What it holds now is lost.</source>
        <translation>它现有的内容将会丢失。</translation>
    </message>
    <message>
        <source>Choose &amp;Another Name</source>
        <translation>另选名称(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Replace</source>
        <translation>替换(&amp;R)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Scenes (%1)</source>
        <translation>场景 (%1)</translation>
    </message>
    <message>
        <source>centre of mass</source>
        <translation>质心</translation>
    </message>
    <message>
        <source>%1.left</source>
        <translation>%1.左</translation>
    </message>
    <message>
        <source>%1.right</source>
        <translation>%1.右</translation>
    </message>
    <message>
        <source>%1.top</source>
        <translation>%1.上</translation>
    </message>
    <message>
        <source>%1.bottom</source>
        <translation>%1.下</translation>
    </message>
    <message>
        <source>closest point</source>
        <translation>最近点</translation>
    </message>
    <message>
        <source>A.start</source>
        <translation>A.起点</translation>
    </message>
    <message>
        <source>A.end</source>
        <translation>A.终点</translation>
    </message>
    <message>
        <source>B.start</source>
        <translation>B.起点</translation>
    </message>
    <message>
        <source>B.end</source>
        <translation>B.终点</translation>
    </message>
    <message>
        <source>before</source>
        <translation>碰前</translation>
    </message>
    <message>
        <source>after</source>
        <translation>碰后</translation>
    </message>
    <message>
        <source>normal</source>
        <translation>法线</translation>
    </message>
    <message>
        <source>%1 before: %2</source>
        <translation>%1 碰前：%2</translation>
    </message>
    <message>
        <source>%1 after: %2</source>
        <translation>%1 碰后：%2</translation>
    </message>
    <message>
        <source>Impulse: %1</source>
        <translation>冲量：%1</translation>
    </message>
    <message>
        <source>Energy lost: %1</source>
        <translation>能量损失：%1</translation>
    </message>
    <message>
        <source>overshoot</source>
        <translation>过冲</translation>
    </message>
    <message>
        <source>precise: the contact point</source>
        <translation>精确：接触点</translation>
    </message>
    <message>
        <source>the contact point</source>
        <translation>接触点</translation>
    </message>
    <message>
        <source>rough</source>
        <translation>粗略</translation>
    </message>
    <message>
        <source>rough and precise</source>
        <translation>粗略与精确</translation>
    </message>
    <message>
        <source>exact</source>
        <translation>严格</translation>
    </message>
    <message>
        <source>a frame earlier</source>
        <translation>上一帧</translation>
    </message>
    <message>
        <source>Overshoot: d = %1</source>
        <translation>过冲：d = %1</translation>
    </message>
    <message>
        <source>goes on from here</source>
        <translation>从这里继续</translation>
    </message>
    <message>
        <source>%1: the true path</source>
        <translation>%1：真实路径</translation>
    </message>
    <message>
        <source>%1: %2, %3</source>
        <translation>%1：%2，%3</translation>
    </message>
    <message>
        <source>on the path</source>
        <translation>在路径上</translation>
    </message>
    <message>
        <source>%1 off the path</source>
        <translation>偏离路径 %1</translation>
    </message>
    <message>
        <source>on time</source>
        <translation>准时</translation>
    </message>
    <message>
        <source>%1 late</source>
        <translation>滞后 %1</translation>
    </message>
    <message>
        <source>%1 early</source>
        <translation>超前 %1</translation>
    </message>
    <message>
        <source>The scene as it was, before your later edits</source>
        <translation>这是后续编辑之前的场景</translation>
    </message>
    <message>
        <source>Hits: %1</source>
        <translation>碰撞次数：%1</translation>
    </message>
    <message>
        <source>Stepping gravity adds to both errors.</source>
        <translation>逐帧计算重力会增大这两种误差。</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>speed (%1)</source>
        <translation>速率（%1）</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>theory</source>
        <translation>理论</translation>
    </message>
    <message>
        <source>time (s)</source>
        <translation>时间（秒）</translation>
    </message>
    <message>
        <source>total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>kinetic</source>
        <translation>动能</translation>
    </message>
    <message>
        <source>potential</source>
        <translation>势能</translation>
    </message>
    <message>
        <source>Precise</source>
        <translation>精确</translation>
    </message>
    <message>
        <source>Rough</source>
        <translation>粗略</translation>
    </message>
    <message>
        <source>Pixels</source>
        <translation>像素</translation>
    </message>
    <message>
        <source>Centimetres</source>
        <translation>厘米</translation>
    </message>
    <message>
        <source>Metres</source>
        <translation>米</translation>
    </message>
    <message>
        <source>Fine Line</source>
        <translation>细线</translation>
    </message>
    <message>
        <source>Bold Line</source>
        <translation>粗线</translation>
    </message>
    <message>
        <source>Strobe</source>
        <translation>频闪</translation>
    </message>
    <message>
        <source>Total energy</source>
        <translation>总能量</translation>
    </message>
    <message>
        <source>Total momentum</source>
        <translation>总动量</translation>
    </message>
    <message>
        <source>Position x</source>
        <translation>位置 x</translation>
    </message>
    <message>
        <source>Position y</source>
        <translation>位置 y</translation>
    </message>
    <message>
        <source>Velocity x</source>
        <translation>x 方向速度</translation>
    </message>
    <message>
        <source>Velocity y</source>
        <translation>y 方向速度</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>Kinetic energy</source>
        <translation>动能</translation>
    </message>
    <message>
        <source>Momentum x</source>
        <translation>动量 x</translation>
    </message>
    <message>
        <source>Momentum y</source>
        <translation>动量 y</translation>
    </message>
    <message>
        <source>Histogram of speeds</source>
        <translation>速率直方图</translation>
    </message>
    <message>
        <source>Colliders</source>
        <translation>碰撞体</translation>
    </message>
    <message>
        <source>Motion</source>
        <translation>运动</translation>
    </message>
    <message>
        <source>Lab</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Click both ends, then a point that the arc passes through.</source>
        <translation>先点击两个端点，再点击圆弧经过的一点。</translation>
    </message>
    <message>
        <source>Move Note</source>
        <translation>移动注释</translation>
    </message>
    <message>
        <source>Click where the note begins.</source>
        <translation>点击注释开始的位置。</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>注释</translation>
    </message>
    <message>
        <source>Text of the note</source>
        <translation>注释文字</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Add Note</source>
        <translation>添加注释</translation>
    </message>
    <message>
        <source>Change Note</source>
        <translation>修改注释</translation>
    </message>
    <message>
        <source>Arc</source>
        <translation>圆弧</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>This must be from %1 to %2.</source>
        <translation>此值必须在 %1 到 %2 之间。</translation>
    </message>
    <message>
        <source>From</source>
        <translation>起始</translation>
    </message>
    <message>
        <source>Up to</source>
        <translation>截至</translation>
    </message>
    <message>
        <source>Slow motion</source>
        <translation>慢动作</translation>
    </message>
    <message>
        <source>Longer side</source>
        <translation>长边</translation>
    </message>
    <message>
        <source>The whole scene, and not just what is in view</source>
        <translation>整个场景，而不只是当前可见的部分</translation>
    </message>
    <message>
        <source>Export Plot</source>
        <translation>导出图表</translation>
    </message>
    <message>
        <source>&amp;Gallery of Examples…</source>
        <translation>示例库(&amp;G)…</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>&amp;Impacts as CSV…</source>
        <translation>冲量为 CSV(&amp;I)…</translation>
    </message>
    <message>
        <source>Export Impacts</source>
        <translation>导出冲量</translation>
    </message>
    <message>
        <source>Momenta, tip to tail, and their sum</source>
        <translation>动量首尾相接及其和</translation>
    </message>
    <message>
        <source>%1 crosses itself.</source>
        <translation>%1 自相交。</translation>
    </message>
    <message>
        <source>%1 repeats a vertex.</source>
        <translation>%1 有重复的顶点。</translation>
    </message>
    <message>
        <source>%1 is concave, which Box2D rejects.</source>
        <translation>%1 是凹的，Box2D 不接受。</translation>
    </message>
    <message>
        <source>%2 has %1 vertices, and Box2D takes eight.</source>
        <translation>%2 有 %1 个顶点，而 Box2D 最多接受 8 个。</translation>
    </message>
    <message>
        <source>%1 has vertices that are too close for Box2D.</source>
        <translation>%1 的顶点相距太近，Box2D 不接受。</translation>
    </message>
    <message>
        <source>%1 has no area.</source>
        <translation>%1 没有面积。</translation>
    </message>
    <message>
        <source>Layer %1</source>
        <translation>图层 %1</translation>
    </message>
    <message>
        <source>Class %1</source>
        <translation>类 %1</translation>
    </message>
    <message>
        <source>Name %1</source>
        <translation>名称 %1</translation>
    </message>
    <message>
        <source>Property %1</source>
        <translation>属性 %1</translation>
    </message>
    <message>
        <source>Tile %1</source>
        <translation>图块 %1</translation>
    </message>
    <message>
        <source>Tiles&apos; shapes on %1</source>
        <translation>%1 上图块的图形</translation>
    </message>
    <message>
        <source>Objects with an area on %1</source>
        <translation>%1 上有面积的对象</translation>
    </message>
    <message>
        <source>any layer</source>
        <translation>任意图层</translation>
    </message>
    <message>
        <source>object %1</source>
        <translation>对象 %1</translation>
    </message>
    <message>
        <source>A step of %1 where %2 meets %3.</source>
        <translation>%2 与 %3 相接处有 %1 的台阶。</translation>
    </message>
    <message>
        <source>A crack of %1 between %2 and %3.</source>
        <translation>%2 与 %3 之间有 %1 的缝隙。</translation>
    </message>
    <message>
        <source>The solid %1 repeats %2.</source>
        <translation>实体 %1 与 %2 重复。</translation>
    </message>
    <message>
        <source>The solid %1</source>
        <translation>实体 %1</translation>
    </message>
    <message>
        <source>The tile at %1 is not solid, but lies between two that are.</source>
        <translation>%1 处的图块不是实体，但它两侧的图块都是。</translation>
    </message>
    <message>
        <source>The start %1 is inside the solids.</source>
        <translation>起点 %1 在实体内部。</translation>
    </message>
    <message>
        <source>The goal %1 is inside the solids.</source>
        <translation>目标 %1 在实体内部。</translation>
    </message>
    <message>
        <source>The player cannot reach %1 from any start.</source>
        <translation>玩家从任何起点都无法到达 %1。</translation>
    </message>
    <message>
        <source>From %1 the player can leave the world.</source>
        <translation>玩家可以从 %1 离开世界。</translation>
    </message>
    <message>
        <source>Nothing is solid, so nothing could be checked.</source>
        <translation>没有任何实体，因此无法检查。</translation>
    </message>
    <message>
        <source>Make the tile&apos;s shape flush with its neighbours.</source>
        <translation>请使该图块的图形与相邻图块齐平。</translation>
    </message>
    <message>
        <source>Make the tile&apos;s shape reach its neighbours.</source>
        <translation>请使该图块的图形接上相邻图块。</translation>
    </message>
    <message>
        <source>Delete it, or give it a size.</source>
        <translation>请删除它，或为它设置大小。</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Solid</source>
        <translation>实体</translation>
    </message>
    <message>
        <source>Trigger</source>
        <translation>触发器</translation>
    </message>
    <message>
        <source>Marker</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>Goal</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类</translation>
    </message>
    <message>
        <source>Tile</source>
        <translation>图块</translation>
    </message>
    <message>
        <source>Placements that share this shape: %1</source>
        <translation>共用此图形的位置数：%1</translation>
    </message>
    <message>
        <source>Properties</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>关卡</translation>
    </message>
    <message>
        <source>Save to &amp;Map…</source>
        <translation>保存到地图(&amp;M)…</translation>
    </message>
    <message>
        <source>A baseline goes by files&apos; names, so save the scene first.</source>
        <translation>基线按文件名记录，请先保存场景。</translation>
    </message>
    <message>
        <source>The finding was not accepted.</source>
        <translation>未能接受该问题。</translation>
    </message>
    <message>
        <source>Accepted into %1. To take that back, delete its line there.</source>
        <translation>已接受并记入 %1。如需撤回，请删除其中对应的行。</translation>
    </message>
    <message>
        <source>Add an Image</source>
        <translation>添加图像</translation>
    </message>
    <message>
        <source>Images (%1)</source>
        <translation>图像 (%1)</translation>
    </message>
    <message>
        <source>This is no image that Carom can read.</source>
        <translation>这不是 Carom 能读取的图像。</translation>
    </message>
    <message>
        <source>Add Image</source>
        <translation>添加图像</translation>
    </message>
    <message>
        <source>Tracing…</source>
        <translation>正在描边…</translation>
    </message>
    <message>
        <source>Nothing was traced.</source>
        <translation>没有描出任何图形。</translation>
    </message>
    <message>
        <source>The image is missing, or has no opaque part.</source>
        <translation>图像缺失，或没有不透明的部分。</translation>
    </message>
    <message>
        <source>Largest error</source>
        <translation>最大误差</translation>
    </message>
    <message>
        <source>Most vertices</source>
        <translation>顶点数上限</translation>
    </message>
    <message>
        <source>With %1 vertices the error is %2, which is more than you asked for.</source>
        <translation>使用 %1 个顶点时误差为 %2，超出了你的要求。</translation>
    </message>
    <message>
        <source>%1 vertices, and an error of %2.</source>
        <translation>%1 个顶点，误差为 %2。</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>描边</translation>
    </message>
    <message>
        <source>&amp;Level</source>
        <translation>关卡(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Fix the Finding</source>
        <translation>修复该问题(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Accept the Finding</source>
        <translation>接受该问题(&amp;A)</translation>
    </message>
    <message>
        <source>Add an &amp;Image to Trace…</source>
        <translation>添加要描边的图像(&amp;I)…</translation>
    </message>
    <message>
        <source>colours</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>what is hidden or locked</source>
        <translation>隐藏和锁定状态</translation>
    </message>
    <message>
        <source>the new order of shapes</source>
        <translation>图形的新顺序</translation>
    </message>
    <message>
        <source>names of placed tiles</source>
        <translation>已放置图块的名称</translation>
    </message>
    <message>
        <source>the world&apos;s size and tolerance</source>
        <translation>世界的大小和容差</translation>
    </message>
    <message>
        <source>the simulation&apos;s settings</source>
        <translation>模拟设置</translation>
    </message>
    <message>
        <source>which layers collide</source>
        <translation>图层之间的碰撞关系</translation>
    </message>
    <message>
        <source>notes, the title and the description</source>
        <translation>注释、标题和说明</translation>
    </message>
    <message>
        <source>reference images</source>
        <translation>参考图像</translation>
    </message>
    <message>
        <source>the kept view</source>
        <translation>保存的视图</translation>
    </message>
    <message>
        <source>the tiles and classes of copies that were reshaped, or have several shapes</source>
        <translation>改过形状或含多个图形的副本的图块和类</translation>
    </message>
    <message>
        <source>the surface: %1</source>
        <translation>表面：%1</translation>
    </message>
    <message>
        <source>Friction: %1</source>
        <translation>摩擦：%1</translation>
    </message>
    <message>
        <source>Energy gained: %1</source>
        <translation>能量增加：%1</translation>
    </message>
    <message>
        <source>Spin</source>
        <translation>自转</translation>
    </message>
    <message>
        <source>Glides</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Shuttles</source>
        <translation>往返</translation>
    </message>
    <message>
        <source>Spins</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Swings</source>
        <translation>摆动</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Enter</source>
        <translation>回车</translation>
    </message>
    <message>
        <source>Set Spin</source>
        <translation>设置自转</translation>
    </message>
    <message>
        <source>Move Pivot</source>
        <translation>移动转轴</translation>
    </message>
    <message>
        <source>Set Motion</source>
        <translation>设置运动</translation>
    </message>
    <message>
        <source>This run cannot be exported as a replay.</source>
        <translation>这次运行无法导出为回放。</translation>
    </message>
    <message>
        <source>&amp;Replay of the Game…</source>
        <translation>游戏回放(&amp;R)…</translation>
    </message>
    <message>
        <source>Export Replay</source>
        <translation>导出回放</translation>
    </message>
    <message>
        <source>how shapes move and act in hits</source>
        <translation>形状的运动方式和碰撞特性</translation>
    </message>
    <message>
        <source>Walk</source>
        <translation>试走</translation>
    </message>
    <message>
        <source>Number %1 of %2 at one instant</source>
        <translation>同一瞬间的第 %1 个，共 %2 个</translation>
    </message>
    <message>
        <source>%1 ago</source>
        <translation>%1 之前</translation>
    </message>
    <message>
        <source>Precise: does as Rough does</source>
        <translation>精确：与粗略相同</translation>
    </message>
    <message>
        <source>Rough: slips by s = d · tan θ = %1</source>
        <translation>粗略：滑移 s = d · tan θ = %1</translation>
    </message>
    <message>
        <source>%1 is too thin for Box2D 3.</source>
        <translation>%1 对 Box2D 3 来说太薄。</translation>
    </message>
    <message>
        <source>The accepted step between %2 and %3 has grown to %1.</source>
        <translation>%2 与 %3 之间已接受的台阶已增大到 %1。</translation>
    </message>
    <message>
        <source>A step of %1 past the gap between %2 and %3.</source>
        <translation>越过 %2 与 %3 之间的间隙后有 %1 的台阶。</translation>
    </message>
    <message>
        <source>The accepted crack between %2 and %3 has grown to %1.</source>
        <translation>%2 与 %3 之间已接受的缝隙已增大到 %1。</translation>
    </message>
    <message>
        <source>The player can reach %1 from only some of the objects that may be its start.</source>
        <translation>在可能是起点的对象中，玩家只有从其中一部分出发才能到达 %1。</translation>
    </message>
    <message>
        <source>Close it, or accept it anew if it is meant.</source>
        <translation>请将其消除；如果是有意为之，请重新接受。</translation>
    </message>
    <message>
        <source>Say which objects are starts.</source>
        <translation>请指定哪些对象是起点。</translation>
    </message>
    <message>
        <source>Make it thicker, or export with convert --convex.</source>
        <translation>请加厚它，或用 convert --convex 导出。</translation>
    </message>
    <message>
        <source>Change Class</source>
        <translation>更改类</translation>
    </message>
    <message>
        <source>Custom properties</source>
        <translation>自定义属性</translation>
    </message>
    <message>
        <source>name = value</source>
        <translation>名称 = 值</translation>
    </message>
    <message>
        <source>One on each line, such as solid = true or body.friction = 0.5.</source>
        <translation>每行一个，例如 solid = true 或 body.friction = 0.5。</translation>
    </message>
    <message>
        <source>Change Properties</source>
        <translation>更改属性</translation>
    </message>
    <message>
        <source>Start, by its name</source>
        <translation>起点（按名称推测）</translation>
    </message>
    <message>
        <source>Tile&apos;s class</source>
        <translation>图块的类</translation>
    </message>
    <message>
        <source>Inherited</source>
        <translation>继承</translation>
    </message>
    <message>
        <source>spin&apos;s part of kinetic</source>
        <translation>动能中的转动部分</translation>
    </message>
    <message>
        <source>total kinetic</source>
        <translation>总动能</translation>
    </message>
    <message>
        <source>The place or the outline of object %1</source>
        <translation>对象 %1 的位置或轮廓</translation>
    </message>
    <message>
        <source>The name of object %1</source>
        <translation>对象 %1 的名称</translation>
    </message>
    <message>
        <source>The layer of object %1</source>
        <translation>对象 %1 的图层</translation>
    </message>
    <message>
        <source>The class of object %1</source>
        <translation>对象 %1 的类</translation>
    </message>
    <message>
        <source>The property %2 of object %1</source>
        <translation>对象 %1 的属性 %2</translation>
    </message>
    <message>
        <source>The tile&apos;s shape %1</source>
        <translation>图块形状 %1</translation>
    </message>
    <message>
        <source>The tile&apos;s shape %1, which the map no longer has, so your edit of it is lost unless you cancel</source>
        <translation>图块形状 %1：地图中已没有它，除非取消，否则你对它的修改将丢失</translation>
    </message>
    <message>
        <source>The rule %1</source>
        <translation>规则 %1</translation>
    </message>
    <message>
        <source>You changed these too. All other changes are kept, from both sides.</source>
        <translation>你也修改了以下内容。双方的其他修改都会保留。</translation>
    </message>
    <message>
        <source>…and %1 more.</source>
        <translation>……另有 %1 项。</translation>
    </message>
    <message>
        <source>“%1” has changed on disk.</source>
        <translation>磁盘上的“%1”已更改。</translation>
    </message>
    <message>
        <source>&amp;Keep Mine</source>
        <translation>保留我的(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Take Theirs</source>
        <translation>采用磁盘上的(&amp;T)</translation>
    </message>
    <message>
        <source>The player has no start from which to reach %1.</source>
        <translation>玩家没有可以前往 %1 的起点。</translation>
    </message>
    <message>
        <source>Why the properties are not taken</source>
        <translation>属性未被采用的原因</translation>
    </message>
    <message>
        <source>These lines are not taken or saved: %1</source>
        <translation>这些行未被采用，也不会保存：%1</translation>
    </message>
    <message>
        <source>Object %1, which you deleted</source>
        <translation>对象 %1，你已将其删除</translation>
    </message>
    <message>
        <source>Object %1, which is deleted on disk</source>
        <translation>对象 %1，磁盘上已将其删除</translation>
    </message>
    <message>
        <source>%1: yours is %2, and theirs is %3</source>
        <translation>%1：你的是 %2，磁盘上的是 %3</translation>
    </message>
    <message>
        <source>Hint</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Pointer position</source>
        <translation>指针位置</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>计数</translation>
    </message>
    <message>
        <source>Shapes: %1 · Selected: %2</source>
        <translation>图形：%1 · 已选：%2</translation>
    </message>
    <message>
        <source>Overlaps and touches: %1</source>
        <translation>重叠与接触：%1</translation>
    </message>
    <message>
        <source>Overlaps: %1</source>
        <translation>重叠：%1</translation>
    </message>
    <message>
        <source>Other contacts push too</source>
        <translation>其他接触也在施力</translation>
    </message>
    <message>
        <source>count</source>
        <translation>个数</translation>
    </message>
    <message>
        <source>the %1 bounce mode</source>
        <translation>“%1”反弹模式</translation>
    </message>
    <message>
        <source>periodic sides</source>
        <translation>周期边界</translation>
    </message>
    <message>
        <source>table drag</source>
        <translation>台面阻力</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Moving</source>
        <translation>运动</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>自由</translation>
    </message>
    <message>
        <source>Lets shapes pass</source>
        <translation>让图形通过</translation>
    </message>
    <message>
        <source>Removes shapes</source>
        <translation>移除图形</translation>
    </message>
    <message>
        <source>Sends shapes to the emitter</source>
        <translation>把图形送回发射器</translation>
    </message>
    <message>
        <source>A free shape cannot be flat or cross itself</source>
        <translation>自由图形不能没有面积，也不能自相交</translation>
    </message>
    <message>
        <source>A replay holds only keys and drags, and the scene was edited or a shape was thrown or placed in this run. Undo that, or reset and play again. A film or a trace can be made of any run.</source>
        <translation>回放只包含按键和拖动，而这次运行中编辑过场景，或抛出、放置过图形。请撤销这些操作，或重置后再玩一次。任何运行都可以导出为动画或轨迹。</translation>
    </message>
    <message>
        <source>Nothing to compare: bodies and joints run only in the exact mode.</source>
        <translation>无可比较：刚体和连接只能在严格模式下运行。</translation>
    </message>
    <message>
        <source>its length L</source>
        <translation>原长 L</translation>
    </message>
    <message>
        <source>distance d between its ends</source>
        <translation>两端的距离 d</translation>
    </message>
    <message>
        <source>stiffness k</source>
        <translation>劲度系数 k</translation>
    </message>
    <message>
        <source>stretch x = d − L</source>
        <translation>伸长量 x = d − L</translation>
    </message>
    <message>
        <source>force = k·x</source>
        <translation>弹力 = k·x</translation>
    </message>
    <message>
        <source>energy = ½·k·x²</source>
        <translation>弹性势能 = ½·k·x²</translation>
    </message>
    <message>
        <source>tension, positive if it pulls</source>
        <translation>张力（拉为正）</translation>
    </message>
    <message>
        <source>No key</source>
        <translation>无按键</translation>
    </message>
    <message>
        <source>Join</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Join with</source>
        <translation>连接方式</translation>
    </message>
    <message>
        <source>in springs</source>
        <translation>弹性势能</translation>
    </message>
    <message>
        <source>Rod</source>
        <translation>杆</translation>
    </message>
    <message>
        <source>String</source>
        <translation>绳</translation>
    </message>
    <message>
        <source>Spring</source>
        <translation>弹簧</translation>
    </message>
    <message>
        <source>Hinge</source>
        <translation>铰链</translation>
    </message>
    <message>
        <source>Weld</source>
        <translation>焊接</translation>
    </message>
    <message>
        <source>Rail</source>
        <translation>导轨</translation>
    </message>
    <message>
        <source>A rod keeps its length.</source>
        <translation>杆的长度不变。</translation>
    </message>
    <message>
        <source>A string can go slack.</source>
        <translation>绳可以松弛。</translation>
    </message>
    <message>
        <source>A spring pulls and pushes by Hooke&apos;s law.</source>
        <translation>弹簧按胡克定律拉和推。</translation>
    </message>
    <message>
        <source>A hinge lets shapes turn about a pin. It can have limits and a motor.</source>
        <translation>铰链让图形绕销钉转动，可以加限位和马达。</translation>
    </message>
    <message>
        <source>A weld makes two shapes one.</source>
        <translation>焊接把两个图形合为一体。</translation>
    </message>
    <message>
        <source>A rail lets a shape slide along a line.</source>
        <translation>导轨让图形沿直线滑动。</translation>
    </message>
    <message>
        <source>Tension of joints</source>
        <translation>连接的张力</translation>
    </message>
    <message>
        <source>Length of joints</source>
        <translation>连接的长度</translation>
    </message>
    <message>
        <source>A joint needs a shape. Begin or end the drag on one.</source>
        <translation>连接需要图形。请在图形上开始或结束拖动。</translation>
    </message>
    <message>
        <source>Move Joint</source>
        <translation>移动连接</translation>
    </message>
    <message>
        <source>Impulse across: %1</source>
        <translation>切向冲量：%1</translation>
    </message>
    <message>
        <source>balls and other free shapes, with any joints</source>
        <translation>小球和其他自由图形，以及它们的连接</translation>
    </message>
    <message>
        <source>along the string</source>
        <translation>沿绳方向</translation>
    </message>
    <message>
        <source>“%1” cannot be negative.</source>
        <translation>“%1”不能为负。</translation>
    </message>
    <message>
        <source>“%1” must be more than zero.</source>
        <translation>“%1”必须大于零。</translation>
    </message>
    <message>
        <source>“%1” must be from %2 to %3.</source>
        <translation>“%1”必须在 %2 到 %3 之间。</translation>
    </message>
    <message>
        <source>Change %1</source>
        <translation>更改%1</translation>
    </message>
    <message>
        <source>The run now starts with that value. This is the same hit again.</source>
        <translation>运行现在以该值开始。这是重新计算后的同一次碰撞。</translation>
    </message>
    <message>
        <source>a map cannot store sliders. Save it as a scene first.</source>
        <translation>地图无法保存滑块。请先另存为场景。</translation>
    </message>
    <message>
        <source>a scene has at most %1 sliders.</source>
        <translation>一个场景最多有 %1 个滑块。</translation>
    </message>
    <message>
        <source>“%1” needs a value first.</source>
        <translation>“%1”需要先有一个值。</translation>
    </message>
    <message>
        <source>Pin a Slider</source>
        <translation>固定滑块</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Exact: goes back too, then flies on</source>
        <translation>严格：同样退回，再继续飞行</translation>
    </message>
    <message>
        <source>Precise: goes back to the touch, and waits</source>
        <translation>精确：退回接触点并等待</translation>
    </message>
    <message>
        <source>a loop sees %1:  %2</source>
        <translation>循环看到 %1：%2</translation>
    </message>
    <message>
        <source>Score: %1</source>
        <translation>得分：%1</translation>
    </message>
    <message>
        <source>Temperature kT: %1</source>
        <translation>温度 kT：%1</translation>
    </message>
    <message>
        <source>Pressure: %1</source>
        <translation>压强：%1</translation>
    </message>
    <message>
        <source>Area: %1</source>
        <translation>面积：%1</translation>
    </message>
    <message>
        <source>Seen from the centre of mass, which moves at %1</source>
        <translation>从质心观察，质心速率为 %1</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1，方向 %2</translation>
    </message>
    <message>
        <source>This hit moves the centre of mass, so its numbers are measured from the ground.</source>
        <translation>这次碰撞会改变质心的运动，所以它的数值相对于地面。</translation>
    </message>
    <message>
        <source>Start Here</source>
        <translation>从这里开始</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>动量</translation>
    </message>
    <message>
        <source>Forces and Energy</source>
        <translation>力与能量</translation>
    </message>
    <message>
        <source>Rotation</source>
        <translation>旋转角</translation>
    </message>
    <message>
        <source>Many Particles</source>
        <translation>大量粒子</translation>
    </message>
    <message>
        <source>Programming a Game</source>
        <translation>游戏编程</translation>
    </message>
    <message>
        <source>Games</source>
        <translation>游戏</translation>
    </message>
    <message>
        <source>&amp;New…</source>
        <translation>新建(&amp;N)…</translation>
    </message>
    <message>
        <source>T&amp;able over Time as CSV…</source>
        <translation>随时间变化的表格（CSV）(&amp;A)…</translation>
    </message>
    <message>
        <source>Export Table</source>
        <translation>导出表格</translation>
    </message>
    <message>
        <source>Subjects</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>“%1” is not a colour. Try #3d85c6 or teal.</source>
        <translation>“%1”不是颜色。可试试 #3d85c6 或 teal。</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Centre of mass</source>
        <translation>质心</translation>
    </message>
    <message>
        <source>Springs</source>
        <translation>弹簧</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>边界</translation>
    </message>
    <message>
        <source>Sticky</source>
        <translation>粘性</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限位</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Reverse key</source>
        <translation>反向按键</translation>
    </message>
    <message>
        <source>Velocity</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>位移</translation>
    </message>
    <message>
        <source>Vertex</source>
        <translation>顶点</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>x</source>
        <translation>x 坐标</translation>
    </message>
    <message>
        <source>y</source>
        <translation>y 坐标</translation>
    </message>
    <message>
        <source>Centre x</source>
        <translation>中心 x</translation>
    </message>
    <message>
        <source>Centre y</source>
        <translation>中心 y</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Radius</source>
        <translation>半径</translation>
    </message>
    <message>
        <source>Mass</source>
        <translation>质量</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Angle</source>
        <translation>角度</translation>
    </message>
    <message>
        <source>Inertia</source>
        <translation>惯量系数</translation>
    </message>
    <message>
        <source>Restitution</source>
        <translation>恢复系数</translation>
    </message>
    <message>
        <source>Friction</source>
        <translation>摩擦系数</translation>
    </message>
    <message>
        <source>Bumper speed</source>
        <translation>弹射速率</translation>
    </message>
    <message>
        <source>Hits to break</source>
        <translation>击碎次数</translation>
    </message>
    <message>
        <source>Gliding velocity x</source>
        <translation>平移速度 x</translation>
    </message>
    <message>
        <source>Gliding velocity y</source>
        <translation>平移速度 y</translation>
    </message>
    <message>
        <source>Offset x</source>
        <translation>位移 x</translation>
    </message>
    <message>
        <source>Offset y</source>
        <translation>位移 y</translation>
    </message>
    <message>
        <source>Turning speed</source>
        <translation>转速</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>摆幅</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>周期</translation>
    </message>
    <message>
        <source>Pivot x</source>
        <translation>转轴 x</translation>
    </message>
    <message>
        <source>Pivot y</source>
        <translation>转轴 y</translation>
    </message>
    <message>
        <source>Stiffness</source>
        <translation>劲度系数</translation>
    </message>
    <message>
        <source>Damping</source>
        <translation>阻尼</translation>
    </message>
    <message>
        <source>Direction of the rail</source>
        <translation>导轨的方向</translation>
    </message>
    <message>
        <source>Lower limit</source>
        <translation>下限</translation>
    </message>
    <message>
        <source>Upper limit</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>Motor speed</source>
        <translation>马达转速</translation>
    </message>
    <message>
        <source>Torque</source>
        <translation>力矩</translation>
    </message>
    <message>
        <source>Gravity</source>
        <translation>重力</translation>
    </message>
    <message>
        <source>Gravity x</source>
        <translation>x 方向重力</translation>
    </message>
    <message>
        <source>Gravity y</source>
        <translation>y 方向重力</translation>
    </message>
    <message>
        <source>Tangential restitution</source>
        <translation>切向恢复系数</translation>
    </message>
    <message>
        <source>Rolling resistance</source>
        <translation>滚动阻力</translation>
    </message>
    <message>
        <source>Table drag</source>
        <translation>台面阻力</translation>
    </message>
    <message>
        <source>Restitution of the sides</source>
        <translation>边界的恢复系数</translation>
    </message>
    <message>
        <source>Frame rate</source>
        <translation>帧率</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>Emitter x</source>
        <translation>发射器 x</translation>
    </message>
    <message>
        <source>Emitter y</source>
        <translation>发射器 y</translation>
    </message>
    <message>
        <source>Emitted vx, from</source>
        <translation>发射 vx，从</translation>
    </message>
    <message>
        <source>Emitted vx, to</source>
        <translation>发射 vx，至</translation>
    </message>
    <message>
        <source>Emitted vy, from</source>
        <translation>发射 vy，从</translation>
    </message>
    <message>
        <source>Emitted vy, to</source>
        <translation>发射 vy，至</translation>
    </message>
    <message>
        <source>weight</source>
        <translation>重力</translation>
    </message>
    <message>
        <source>normal force</source>
        <translation>支持力</translation>
    </message>
    <message>
        <source>friction</source>
        <translation>摩擦力</translation>
    </message>
    <message>
        <source>tension</source>
        <translation>拉力</translation>
    </message>
    <message>
        <source>spring</source>
        <translation>弹力</translation>
    </message>
    <message>
        <source>joint</source>
        <translation>连接力</translation>
    </message>
    <message>
        <source>Text size</source>
        <translation>文字大小</translation>
    </message>
    <message>
        <source>Click each vertex. Shift keeps to steps of 15°. Enter or a double-click ends; Backspace takes one back.</source>
        <translation>依次点击各顶点。按住 Shift 以 15° 为步长。Enter 或双击结束；Backspace 撤回一个。</translation>
    </message>
    <message>
        <source>A row every</source>
        <translation>每行间隔</translation>
    </message>
    <message>
        <source>the two ends of a slider must differ.</source>
        <translation>滑块两端的值必须不同。</translation>
    </message>
    <message>
        <source>Set the Range</source>
        <translation>设置范围</translation>
    </message>
    <message>
        <source>Measured from the ground: this hit moves the centre of mass</source>
        <translation>相对于地面：这次碰撞改变了质心的运动</translation>
    </message>
    <message>
        <source>Too many shapes for forces or an aiming line.</source>
        <translation>图形太多，无法显示力和瞄准线。</translation>
    </message>
    <message>
        <source>In %1, against %2:</source>
        <translation>单位 %1，横轴为%2：</translation>
    </message>
    <message>
        <source>Spin and Rolling</source>
        <translation>转动与滚动</translation>
    </message>
    <message>
        <source>To %1</source>
        <translation>通往 %1</translation>
    </message>
    <message>
        <source>From %1</source>
        <translation>来自 %1</translation>
    </message>
    <message>
        <source>The door %1 leads to %2, which is no map of the game.</source>
        <translation>门 %1 通往 %2，但游戏中没有这张地图。</translation>
    </message>
    <message>
        <source>The door %1 leads to %2, which has no object %3.</source>
        <translation>门 %1 通往 %2，但那里没有对象 %3。</translation>
    </message>
    <message>
        <source>The door %1 does not say where in %2 the player lands.</source>
        <translation>门 %1 没有写明玩家落在 %2 的何处。</translation>
    </message>
    <message>
        <source>cell (%1, %2)</source>
        <translation>格子 (%1, %2)</translation>
    </message>
    <message>
        <source>The door %1 lands at %2 in %3, where the player does not fit.</source>
        <translation>门 %1 的落点是 %3 中的 %2，那里容不下玩家。</translation>
    </message>
    <message>
        <source>The door %1 lands at %2, outside %3, which is %4 by %5.</source>
        <translation>门 %1 的落点是 %2，在 %3（%4 × %5）之外。</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>A player who comes from %1 can leave the world.</source>
        <translation>来自 %1 的玩家可以离开世界。</translation>
    </message>
    <message>
        <source>Open a Game&apos;s &amp;Folder…</source>
        <translation>打开游戏文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Picture of the &amp;Doors…</source>
        <translation>门的总览图(&amp;D)…</translation>
    </message>
    <message>
        <source>Solid by a rule</source>
        <translation>按规则为实体</translation>
    </message>
    <message>
        <source>One-way</source>
        <translation>单向</translation>
    </message>
    <message>
        <source>Ladder</source>
        <translation>梯子</translation>
    </message>
    <message>
        <source>Move Landing</source>
        <translation>移动落点</translation>
    </message>
    <message>
        <source>The door was not changed.</source>
        <translation>门未被更改。</translation>
    </message>
    <message>
        <source>Save the new landing into “%1”?</source>
        <translation>要把新的落点保存到“%1”吗？</translation>
    </message>
    <message>
        <source>That map has the door. Only its numbers change, to %1 and %2.</source>
        <translation>门在那张地图中。只有它的数值会改为 %1 和 %2。</translation>
    </message>
    <message>
        <source>The door in “%1” now lands here.</source>
        <translation>“%1”中的门现在落在这里。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
</context>
<context>
    <name>ViewMenu</name>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Actual Size</source>
        <translation>实际大小(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Fit All</source>
        <translation>显示全部(&amp;F)</translation>
    </message>
    <message>
        <source>Fit &amp;Selection</source>
        <translation>显示所选(&amp;S)</translation>
    </message>
    <message>
        <source>Sho&amp;w</source>
        <translation>显示(&amp;W)</translation>
    </message>
    <message>
        <source>P&amp;resent</source>
        <translation>演示(&amp;R)</translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation>主题(&amp;H)</translation>
    </message>
    <message>
        <source>Follow the System</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Grid</source>
        <translation>网格(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Rulers</source>
        <translation>标尺(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Names</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>注释</translation>
    </message>
    <message>
        <source>Overlaps and Warnings</source>
        <translation>重叠与警告</translation>
    </message>
    <message>
        <source>Touching</source>
        <translation>接触</translation>
    </message>
    <message>
        <source>Near &amp;Misses</source>
        <translation>微小间隙(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Explanation</source>
        <translation>解释(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Quadtree</source>
        <translation>四叉树(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Velocity Arrows</source>
        <translation>速度箭头(&amp;V)</translation>
    </message>
    <message>
        <source>Longer Arrows</source>
        <translation>加长箭头</translation>
    </message>
    <message>
        <source>Shorter Arrows</source>
        <translation>缩短箭头</translation>
    </message>
    <message>
        <source>&amp;Trails</source>
        <translation>轨迹(&amp;T)</translation>
    </message>
    <message>
        <source>Style of Trails</source>
        <translation>轨迹样式</translation>
    </message>
    <message>
        <source>A &amp;Dot at Each Frame</source>
        <translation>每帧一个点(&amp;D)</translation>
    </message>
    <message>
        <source>Impact Marks</source>
        <translation>碰撞标记</translation>
    </message>
    <message>
        <source>&amp;Centre of Mass</source>
        <translation>质心(&amp;C)</translation>
    </message>
    <message>
        <source>Count of &amp;Hits</source>
        <translation>碰撞次数(&amp;H)</translation>
    </message>
    <message>
        <source>The Last %1 Seconds</source>
        <translation>最近 %1 秒</translation>
    </message>
    <message>
        <source>&amp;Next Finding or Pair</source>
        <translation>下一个问题或图形对(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Finding or Pair</source>
        <translation>上一个问题或图形对(&amp;P)</translation>
    </message>
    <message>
        <source>Art</source>
        <translation>美术</translation>
    </message>
    <message>
        <source>Masses, &amp;Speeds and Angles</source>
        <translation>质量、速率和角度(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Forces</source>
        <translation>力(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Aiming Line</source>
        <translation>瞄准线(&amp;A)</translation>
    </message>
    <message>
        <source>Centre-of-&amp;Mass Frame</source>
        <translation>质心参考系(&amp;M)</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>Pressure and Temperature</source>
        <translation>压强和温度</translation>
    </message>
</context>
<context>
    <name>WalkBar</name>
    <message>
        <source>Walk</source>
        <translation>试走</translation>
    </message>
    <message>
        <source>Way of walking</source>
        <translation>行走方式</translation>
    </message>
    <message>
        <source>From above</source>
        <translation>俯视</translation>
    </message>
    <message>
        <source>With gravity</source>
        <translation>有重力</translation>
    </message>
    <message>
        <source>Player&apos;s body</source>
        <translation>玩家的形状</translation>
    </message>
    <message>
        <source>Box</source>
        <translation>方框</translation>
    </message>
    <message>
        <source>Circle</source>
        <translation>圆</translation>
    </message>
    <message>
        <source>Capsule</source>
        <translation>胶囊</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Walking speed</source>
        <translation>行走速度</translation>
    </message>
    <message>
        <source>heights/s</source>
        <translation>身高/秒</translation>
    </message>
    <message>
        <source>Jump</source>
        <translation>跳跃</translation>
    </message>
    <message>
        <source>Jump height</source>
        <translation>跳跃高度</translation>
    </message>
    <message>
        <source>heights</source>
        <translation>倍身高</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>Restart the walk</source>
        <translation>重新试走</translation>
    </message>
    <message>
        <source>Back to the level&apos;s start (Enter)</source>
        <translation>回到关卡的起点（Enter）</translation>
    </message>
    <message>
        <source>It goes by the player&apos;s height, which the Level panel sets.</source>
        <translation>以玩家的身高为单位；身高在“关卡”面板中设置。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>台阶</translation>
    </message>
    <message>
        <source>Step height</source>
        <translation>台阶高度</translation>
    </message>
</context>
<context>
    <name>WalkTool</name>
    <message>
        <source>Reached: %1</source>
        <translation>已到达：%1</translation>
    </message>
    <message>
        <source>Entered: %1</source>
        <translation>已进入：%1</translation>
    </message>
    <message>
        <source>Left the world here</source>
        <translation>从这里离开了世界</translation>
    </message>
    <message>
        <source>The player cannot walk here: %1</source>
        <translation>玩家无法在此行走：%1</translation>
    </message>
    <message>
        <source>Goals: %1 of %2</source>
        <translation>目标：%1 / %2</translation>
    </message>
    <message>
        <source>Left and Right walk, Up jumps, a click places the player, Esc ends.</source>
        <translation>左右键行走，上键跳跃，单击放置玩家，Esc 结束。</translation>
    </message>
    <message>
        <source>The arrow keys walk, a click places the player, Esc ends.</source>
        <translation>方向键行走，单击放置玩家，Esc 结束。</translation>
    </message>
    <message>
        <source>Stuck</source>
        <translation>被卡住</translation>
    </message>
    <message>
        <source>Left the world, and was put back</source>
        <translation>离开了世界，已被放回</translation>
    </message>
    <message>
        <source>At a wall</source>
        <translation>靠着墙</translation>
    </message>
    <message>
        <source>On the ground</source>
        <translation>在地面上</translation>
    </message>
    <message>
        <source>In the air</source>
        <translation>在空中</translation>
    </message>
    <message>
        <source>Down goes through the door to %1.</source>
        <translation>按向下键可穿过门前往 %1。</translation>
    </message>
    <message>
        <source>Left and Right walk, Space jumps, Up and Down climb, Esc ends.</source>
        <translation>左右键行走，空格键跳跃，上下键攀爬，Esc 结束。</translation>
    </message>
    <message>
        <source>On a ladder</source>
        <translation>在梯子上</translation>
    </message>
</context>
<context>
    <name>WindowMenus</name>
    <message>
        <source>&amp;Window</source>
        <translation>窗口(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Canvas</source>
        <translation>画布(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;About Carom</source>
        <translation>关于 Carom(&amp;A)</translation>
    </message>
    <message>
        <source>An editor and exact simulator for 2D collisions.</source>
        <translation>二维碰撞编辑器与精确模拟器。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>carom::Autosave</name>
    <message>
        <source>Autosave failed: %1</source>
        <translation>自动保存失败：%1</translation>
    </message>
    <message>
        <source>Carom was not closed properly. Recover the unsaved work?</source>
        <translation>Carom 上次未正常关闭。要恢复未保存的内容吗？</translation>
    </message>
    <message>
        <source>%1, last changed %2</source>
        <translation>%1，最后修改于 %2</translation>
    </message>
    <message>
        <source>An untitled scene</source>
        <translation>未命名的场景</translation>
    </message>
    <message>
        <source>&amp;Recover</source>
        <translation>恢复(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Discard</source>
        <translation>放弃(&amp;D)</translation>
    </message>
    <message>
        <source>Ask Next Time</source>
        <translation>下次再问</translation>
    </message>
    <message>
        <source>The unsaved rules could not be recovered.</source>
        <translation>未能恢复未保存的规则。</translation>
    </message>
</context>
<context>
    <name>carom::Canvas</name>
    <message>
        <source>Canvas</source>
        <translation>画布</translation>
    </message>
</context>
<context>
    <name>carom::Document</name>
    <message>
        <source>a later edit of the run has deleted or replaced that</source>
        <translation>运行中之后的编辑已删除或替换了它</translation>
    </message>
    <message>
        <source>reset the run before you move or delete a tile object</source>
        <translation>请先重置运行，再移动或删除图块对象</translation>
    </message>
    <message>
        <source>A tile&apos;s shape is deleted wherever the tile is placed. Shapes deleted: %1</source>
        <translation>删除图块的图形会作用于它的所有放置处。已删除的图形：%1</translation>
    </message>
    <message>
        <source>a map cannot store joints. Save it as a scene first.</source>
        <translation>地图无法保存连接。请先另存为场景。</translation>
    </message>
</context>
<context>
    <name>carom::DocumentFile</name>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>Save the changes to “%1”?</source>
        <translation>要保存对“%1”的更改吗？</translation>
    </message>
    <message>
        <source>They are lost if you do not.</source>
        <translation>不保存则更改会丢失。</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Discard</source>
        <translation>放弃(&amp;D)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Opening %1…</source>
        <translation>正在打开 %1…</translation>
    </message>
    <message>
        <source>Not reloaded: %1</source>
        <translation>未重新载入：%1</translation>
    </message>
    <message>
        <source>The scene could not be opened.</source>
        <translation>无法打开场景。</translation>
    </message>
    <message>
        <source>(and %1 more)</source>
        <translation>（另有 %1 条）</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Save As</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>“%1” has changed on disk.</source>
        <translation>磁盘上的“%1”已更改。</translation>
    </message>
    <message>
        <source>Reloading loses your unsaved edits.</source>
        <translation>重新载入会丢失未保存的编辑。</translation>
    </message>
    <message>
        <source>&amp;Keep My Edits</source>
        <translation>保留我的编辑(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Reload</source>
        <translation>重新载入(&amp;R)</translation>
    </message>
    <message>
        <source>“%1” is no longer on disk. Save to write it again.</source>
        <translation>“%1”已不在磁盘上。保存可重新写入。</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>“%1” has comments, which saving does not keep.</source>
        <translation>“%1”中有注释，保存时不会保留。</translation>
    </message>
    <message>
        <source>Saving under another name leaves them where they are.</source>
        <translation>另存为其他名称可使注释留在原文件中。</translation>
    </message>
    <message>
        <source>&amp;Drop the Comments</source>
        <translation>丢弃注释(&amp;D)</translation>
    </message>
    <message>
        <source>“%1” has changed on disk since it was opened or saved here.</source>
        <translation>自上次在此打开或保存后，磁盘上的“%1”已被更改。</translation>
    </message>
    <message>
        <source>Replacing it loses those changes.</source>
        <translation>替换它会丢失这些更改。</translation>
    </message>
    <message>
        <source>&amp;Replace</source>
        <translation>替换(&amp;R)</translation>
    </message>
    <message>
        <source>The comments of “%1” are not carried over.</source>
        <translation>“%1”中的注释没有带入新文件。</translation>
    </message>
    <message>
        <source>The scene was not saved. It is still open.</source>
        <translation>场景未保存，它仍处于打开状态。</translation>
    </message>
    <message>
        <source>Scenes and Tiled maps (%1);;All files (*)</source>
        <translation>场景和 Tiled 地图 (%1);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Saving %1…</source>
        <translation>正在保存 %1…</translation>
    </message>
    <message>
        <source>Save the changes to the rules?</source>
        <translation>要保存对规则的更改吗？</translation>
    </message>
    <message>
        <source>Saved to the map.</source>
        <translation>已保存到地图。</translation>
    </message>
    <message>
        <source>The map&apos;s files hold all this already. Save As writes a scene.</source>
        <translation>地图文件已包含这些内容。“另存为”会写出场景。</translation>
    </message>
    <message>
        <source>The rules were not saved.</source>
        <translation>规则未保存。</translation>
    </message>
    <message>
        <source>Change Rules</source>
        <translation>更改规则</translation>
    </message>
    <message>
        <source>The rules are in %1.</source>
        <translation>规则已保存在 %1。</translation>
    </message>
    <message>
        <source>This is now a scene. It has the map&apos;s colliders, but not its art, classes or properties.</source>
        <translation>现在这是一个场景。它包含地图的碰撞体，但不含美术、类和属性。</translation>
    </message>
    <message>
        <source>“%1” is no longer on disk. Save As keeps its colliders.</source>
        <translation>“%1”已不在磁盘上。“另存为”可以保留它的碰撞体。</translation>
    </message>
    <message>
        <source>Carry Over Edits</source>
        <translation>沿用编辑</translation>
    </message>
    <message>
        <source>“%1” has changed on disk. It is reloaded, with your unsaved edits.</source>
        <translation>磁盘上的“%1”已更改。已重新载入，并保留了你未保存的编辑。</translation>
    </message>
    <message>
        <source>Your edits do not fit “%1” as it is on disk now.</source>
        <translation>你的编辑无法应用于磁盘上现在的“%1”。</translation>
    </message>
    <message>
        <source>“%1” cannot be opened now.</source>
        <translation>现在无法打开“%1”。</translation>
    </message>
    <message>
        <source>As a scene, the work keeps its shapes, but cannot be saved to the map.</source>
        <translation>恢复为场景可保留形状，但无法再保存到地图。</translation>
    </message>
    <message>
        <source>Ask Next Time</source>
        <translation>下次再问</translation>
    </message>
    <message>
        <source>Recover as a &amp;Scene</source>
        <translation>恢复为场景(&amp;S)</translation>
    </message>
    <message>
        <source>What is the new scene for?</source>
        <translation>新场景用来做什么？</translation>
    </message>
    <message>
        <source>Physics: metres and kilograms, y up from a floor at zero, and gravity.

Game: pixels, and y down from the top-left corner.</source>
        <translation>物理：米和千克，y 轴从地面向上，有重力。

游戏：像素，y 轴从左上角向下。</translation>
    </message>
    <message>
        <source>&amp;Physics Scene</source>
        <translation>物理场景(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Game Scene</source>
        <translation>游戏场景(&amp;G)</translation>
    </message>
    <message>
        <source>Open a Game&apos;s Folder</source>
        <translation>打开游戏文件夹</translation>
    </message>
</context>
<context>
    <name>carom::FindingsPanel</name>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>Change what is solid</source>
        <translation>更改哪些是实体</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>接受</translation>
    </message>
    <message>
        <source>Summary of the findings</source>
        <translation>问题概要</translation>
    </message>
    <message>
        <source>What is solid</source>
        <translation>哪些是实体</translation>
    </message>
    <message>
        <source>What to do</source>
        <translation>处理方法</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Make the change that the dashed green outline shows (Ctrl+Return)</source>
        <translation>按绿色虚线轮廓所示进行更改 (Ctrl+Return)</translation>
    </message>
    <message>
        <source>Put it in the baseline, so that neither the editor nor carom lint reports it again.</source>
        <translation>将它记入基线，编辑器和 carom lint 都不再报告它。</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>The check could not finish: %1</source>
        <translation>检查未能完成：%1</translation>
    </message>
    <message>
        <source>No findings. Solids: %1</source>
        <translation>没有问题。实体：%1</translation>
    </message>
    <message>
        <source>Findings: %1. Solids: %2</source>
        <translation>问题：%1。实体：%2</translation>
    </message>
    <message>
        <source>Accepted: %1</source>
        <translation>已接受：%1</translation>
    </message>
    <message>
        <source>There is no start with room for the player.</source>
        <translation>没有能容纳玩家的起点。</translation>
    </message>
    <message>
        <source>Tile %1</source>
        <translation>图块 %1</translation>
    </message>
    <message>
        <source>Findings: %1</source>
        <translation>问题：%1</translation>
    </message>
    <message>
        <source>Whatever stops a ball is solid.</source>
        <translation>能挡住小球的都是实体。</translation>
    </message>
    <message>
        <source>Nothing is marked as solid.</source>
        <translation>没有任何内容被标为实体。</translation>
    </message>
    <message>
        <source>Solid: %1</source>
        <translation>实体：%1</translation>
    </message>
    <message>
        <source>Guessed to be solid: %1</source>
        <translation>猜测的实体：%1</translation>
    </message>
    <message>
        <source>The rest are listed once these are fixed or accepted.</source>
        <translation>修复或接受这些问题后，将列出其余问题。</translation>
    </message>
    <message>
        <source>At (%1, %2): %3</source>
        <translation>位于 (%1, %2)：%3</translation>
    </message>
    <message>
        <source>…and %1 more of this tile.</source>
        <translation>……此图块还有 %1 处。</translation>
    </message>
    <message>
        <source>Fix gives tile %1 the dashed green outline, wherever it is placed.</source>
        <translation>“修复”会把图块 %1 改为绿色虚线轮廓，所有放置处都会改变。</translation>
    </message>
    <message>
        <source>Fix gives the shape the dashed green outline.</source>
        <translation>“修复”会把该图形改为绿色虚线轮廓。</translation>
    </message>
    <message>
        <source>Press N, or click a finding, to go to it.</source>
        <translation>按 N 或点击某个问题即可前往。</translation>
    </message>
    <message>
        <source>No small change does that without a new fault.</source>
        <translation>没有哪种小改动能做到这一点而不引入新问题。</translation>
    </message>
    <message>
        <source>The rules are not used: %1</source>
        <translation>未使用规则：%1</translation>
    </message>
    <message>
        <source>Nothing matches %1.</source>
        <translation>没有与 %1 匹配的内容。</translation>
    </message>
    <message>
        <source>Give the player&apos;s size, to see where it can go.</source>
        <translation>填写玩家的大小，即可看到它能到达的范围。</translation>
    </message>
    <message>
        <source>There is no start. Name one under Level.</source>
        <translation>没有起点。请在“关卡”中指定。</translation>
    </message>
    <message>
        <source>%1; but not: %2</source>
        <translation>%1；但不含：%2</translation>
    </message>
    <message>
        <source>Is %1 a start? It is not taken for one until you name it under Level.</source>
        <translation>%1 是起点吗？在“关卡”中指定之前，不会将它视为起点。</translation>
    </message>
    <message>
        <source>The player has no room at one of the starts.</source>
        <translation>有一个起点容不下玩家。</translation>
    </message>
    <message>
        <source>One-way: %1</source>
        <translation>单向：%1</translation>
    </message>
</context>
<context>
    <name>carom::Form</name>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
</context>
<context>
    <name>carom::LiveLint</name>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
</context>
<context>
    <name>carom::MainWindow</name>
    <message>
        <source>Not changed: %1</source>
        <translation>未更改：%1</translation>
    </message>
    <message>
        <source>Pairs</source>
        <translation>图形对</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>图形</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>图层</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>解释</translation>
    </message>
    <message>
        <source>Properties</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Simulation</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Notice</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>F11 or Esc ends the presentation.</source>
        <translation>按 F11 或 Esc 结束演示。</translation>
    </message>
    <message>
        <source>The scene goes on from here, without the edits that came later. You can undo this.</source>
        <translation>场景将从这里继续，之后的编辑已被舍弃。此操作可以撤销。</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>关卡</translation>
    </message>
    <message>
        <source>Nothing is free to move. Draw a ball (B), or make a shape Free in Properties.</source>
        <translation>没有可以自由运动的图形。请画一个小球（B），或在“属性”中把图形设为“自由”。</translation>
    </message>
    <message>
        <source>Nothing is free to move yet.</source>
        <translation>还没有可以自由运动的图形。</translation>
    </message>
    <message>
        <source>Falling shapes need these settings off: %1.</source>
        <translation>要让图形落下，需关闭这些设置：%1。</translation>
    </message>
    <message>
        <source>Let the Shapes Fall</source>
        <translation>让图形落下</translation>
    </message>
    <message>
        <source>This scene has no gravity, so nothing moves until it is pushed.</source>
        <translation>这个场景没有重力，不推就不会有东西运动。</translation>
    </message>
    <message>
        <source>Turn On Gravity</source>
        <translation>开启重力</translation>
    </message>
    <message>
        <source>No shape can fall. It must be fixed, unlocked and in the world, and have an area.</source>
        <translation>没有可以落下的图形。图形必须是固定的、未锁定、位于世界内，并且有面积。</translation>
    </message>
    <message>
        <source>Compare is off, since only plain balls have the other bounce modes.</source>
        <translation>已关闭对比，因为只有普通小球才有其他反弹模式。</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Present with %1</source>
        <translation>演示时显示%1</translation>
    </message>
    <message>
        <source>Maps</source>
        <translation>地图</translation>
    </message>
</context>
<context>
    <name>carom::NumberField</name>
    <message>
        <source>“%1” is not a number. Try 1.5, 1e3 or 64/3.</source>
        <translation>“%1”不是数字。可试试 1.5、1e3 或 64/3。</translation>
    </message>
    <message>
        <source>“%1” is ambiguous: the comma could group thousands, or be a decimal point. Type %2 or %3.</source>
        <translation>“%1”有歧义：逗号可能是千位分隔符，也可能是小数点。请输入 %2 或 %3。</translation>
    </message>
    <message>
        <source>Right-click to pin it as a slider.</source>
        <translation>右键点击可将它固定为滑块。</translation>
    </message>
</context>
<context>
    <name>carom::OfferBar</name>
    <message>
        <source>Accept the offer</source>
        <translation>接受建议</translation>
    </message>
    <message>
        <source>Offer</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Decline the offer</source>
        <translation>拒绝建议</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
</context>
<context>
    <name>carom::PairsPanel</name>
    <message>
        <source>Pairs</source>
        <translation>图形对</translation>
    </message>
    <message>
        <source>Largest gap that is a near miss</source>
        <translation>算作微小间隙的上限</translation>
    </message>
    <message>
        <source>Filter by name or layer</source>
        <translation>按名称或图层筛选</translation>
    </message>
    <message>
        <source>Filter pairs</source>
        <translation>筛选图形对</translation>
    </message>
    <message>
        <source>gap %1</source>
        <translation>间隙 %1</translation>
    </message>
    <message>
        <source>touching</source>
        <translation>接触</translation>
    </message>
    <message>
        <source>depth %1</source>
        <translation>深度 %1</translation>
    </message>
    <message>
        <source>Near misses</source>
        <translation>微小间隙</translation>
    </message>
    <message>
        <source>Touching</source>
        <translation>接触</translation>
    </message>
    <message>
        <source>Overlapping</source>
        <translation>重叠</translation>
    </message>
    <message>
        <source>Only the first %1 pairs are listed. The highlights are complete.</source>
        <translation>只列出了前 %1 对。高亮显示是完整的。</translation>
    </message>
    <message>
        <source>Layers to check</source>
        <translation>要检查的图层</translation>
    </message>
    <message>
        <source>By tile</source>
        <translation>按图块</translation>
    </message>
    <message>
        <source>One row for all the findings that one tile causes.</source>
        <translation>同一图块引起的所有问题合为一行。</translation>
    </message>
    <message>
        <source>Least depth</source>
        <translation>最小深度</translation>
    </message>
    <message>
        <source>Greatest depth</source>
        <translation>最大深度</translation>
    </message>
    <message>
        <source>min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>duplicate</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>All layers</source>
        <translation>所有图层</translation>
    </message>
    <message>
        <source>Within each layer</source>
        <translation>仅同一图层内</translation>
    </message>
    <message>
        <source>Only %1</source>
        <translation>仅 %1</translation>
    </message>
    <message>
        <source>Without %1</source>
        <translation>排除 %1</translation>
    </message>
    <message>
        <source>There are too many pairs to list; a filter finds the others. The highlights are complete.</source>
        <translation>图形对太多，无法全部列出；可用筛选找出其余的。高亮是完整的。</translation>
    </message>
    <message>
        <source>Every overlap and near miss is listed, but not every touch.</source>
        <translation>所有重叠和微小间隙均已列出，但接触未全部列出。</translation>
    </message>
    <message>
        <source>Pause to list the free shapes&apos; pairs too.</source>
        <translation>暂停后会一并列出含自由图形的图形对。</translation>
    </message>
    <message>
        <source>Filters</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Largest gap</source>
        <translation>最大间隙</translation>
    </message>
</context>
<context>
    <name>carom::PanelLayout</name>
    <message>
        <source>Close these panels</source>
        <translation>关闭这些面板</translation>
    </message>
    <message>
        <source>Close these panels. The Window menu brings them back.</source>
        <translation>关闭这些面板。可从“窗口”菜单重新打开。</translation>
    </message>
</context>
<context>
    <name>carom::ParameterForm</name>
    <message>
        <source>Pin as a Slider</source>
        <translation>固定为滑块</translation>
    </message>
</context>
<context>
    <name>carom::Playback</name>
    <message>
        <source>The simulation stopped: %1</source>
        <translation>模拟已停止：%1</translation>
    </message>
    <message>
        <source>There is no hit in the next ten minutes.</source>
        <translation>接下来十分钟内没有碰撞。</translation>
    </message>
    <message>
        <source>There is no earlier hit.</source>
        <translation>之前没有碰撞。</translation>
    </message>
    <message>
        <source>This run can hold no more input. Keep This State goes on from here in a new one.</source>
        <translation>这次运行无法再记录更多操作。“保留当前状态”可从此处开始一次新的运行。</translation>
    </message>
    <message>
        <source>All free shapes are gone.</source>
        <translation>所有自由图形都已消失。</translation>
    </message>
    <message>
        <source>The joint %1 tore: a moving obstacle pulled it too far.</source>
        <translation>连接 %1 断开了：运动的障碍物把它拉得太远。</translation>
    </message>
    <message>
        <source>With this value, that hit does not happen.</source>
        <translation>取这个值时，那次碰撞不会发生。</translation>
    </message>
    <message>
        <source>Nothing is free to move, so nothing hits. N goes to the next pair of shapes that meet.</source>
        <translation>没有可自由运动的图形，所以不会发生碰撞。按 N 可转到下一对相遇的图形。</translation>
    </message>
</context>
<context>
    <name>carom::ScrollBars</name>
    <message>
        <source>Scroll across</source>
        <translation>水平滚动</translation>
    </message>
    <message>
        <source>Scroll down</source>
        <translation>垂直滚动</translation>
    </message>
</context>
<context>
    <name>carom::SettingsForm</name>
    <message>
        <source>Change %1</source>
        <translation>更改%1</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>多个值</translation>
    </message>
</context>
<context>
    <name>carom::TableModel</name>
    <message>
        <source>Hide</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>解锁</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>锁定</translation>
    </message>
</context>
<context>
    <name>carom::TextField</name>
    <message>
        <source>Mixed</source>
        <translation>多个值</translation>
    </message>
</context>
</TS>
