// SPDX-License-Identifier: MIT
// A closed guild shares ether income by fixed founding shares. A member may quit with their part
// of the treasury less 15%, which stays for the others, and gives up future income.
// The haircut ends after three years. Once all have left, income is refused.

pragma solidity ^0.8.20;

contract GuildRagequitHaircut {
    uint256 public immutable haircutEnds;
    uint256 public totalShares;
    uint256 public treasury;
    mapping(address => uint256) public shares;

    event Quit(address indexed member, uint256 burned, uint256 paid);

    constructor(address second, address third) {
        require(second != address(0) && third != address(0), "zero member");
        shares[msg.sender] += 400;
        shares[second] += 300;
        shares[third] += 300;
        totalShares = 1000;
        haircutEnds = block.timestamp + 3 * 365 days;
    }

    function payGuild() external payable {
        require(totalShares > 0, "dissolved");
        treasury += msg.value;
    }

    function quote(address member) public view returns (uint256 out) {
        uint256 mine = shares[member];
        if (mine == 0) return 0;
        out = treasury * mine / totalShares;
        if (mine < totalShares && block.timestamp < haircutEnds) out = out * 85 / 100;
    }

    function ragequit(uint256 minOut, address to) external {
        uint256 mine = shares[msg.sender];
        uint256 out = quote(msg.sender);
        require(mine > 0 && out >= minOut, "cannot quit");
        delete shares[msg.sender];
        totalShares -= mine;
        treasury -= out;
        emit Quit(msg.sender, mine, out);
        _send(to, out);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
