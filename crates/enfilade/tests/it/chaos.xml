<?xml version="1.0"?>
<bulletml type="horizontal">
  <action label="top">
    <repeat><times>999</times><action>
      <fire><direction type="sequence">23 + $rand * 9</direction><speed>0.3</speed>
        <bulletRef label="drifter"><param>$rank * 40</param></bulletRef>
      </fire>
      <wait>2</wait>
    </action></repeat>
  </action>
  <bullet label="drifter"><action>
    <changeDirection><direction type="relative">$1</direction><term>20</term></changeDirection>
    <accel><vertical>0.1</vertical><term>8</term></accel>
    <wait>25</wait>
    <changeSpeed><speed>0.6</speed><term>15</term></changeSpeed>
    <fire><bullet/></fire>
    <wait>50</wait>
    <vanish/>
  </action></bullet>
</bulletml>
