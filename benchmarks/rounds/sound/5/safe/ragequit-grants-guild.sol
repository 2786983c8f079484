// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// A closed guild that gives its money away by majority. Members may leave with their
/// part at any time, notably in the grace period; the votes of those who left no longer count.
contract RagequitGrantsGuild {
    struct Grant { address to; uint256 amount; uint256 voteEnd; uint256 electorate; bool paid; }

    uint256 public constant GRACE = 4 days;
    uint256 public constant LIFE = 8 days;
    uint256 public treasury;
    uint256 public totalShares;
    Grant[] public grants;
    mapping(address => uint256) public shares;
    mapping(uint256 => address[]) private supporters;
    mapping(uint256 => mapping(address => bool)) public voted;
    mapping(address => uint256) public credit;

    constructor(address[] memory members) payable {
        require(members.length > 0 && members.length <= 50, "size");
        for (uint256 i; i < members.length; i++) {
            require(members[i] != address(0) && shares[members[i]] == 0, "member");
            shares[members[i]] = 100;
        }
        totalShares = members.length * 100;
        treasury = msg.value;
    }

    function donate() external payable {
        require(totalShares > 0, "dissolved");
        treasury += msg.value;
    }

    function propose(address to, uint256 amount) external returns (uint256) {
        require(shares[msg.sender] > 0 && to != address(0) && amount <= treasury, "denied");
        grants.push(Grant(to, amount, block.timestamp + 3 days, totalShares, false));
        return grants.length - 1;
    }

    function support(uint256 id) external {
        Grant storage g = grants[id];
        require(shares[msg.sender] > 0 && !voted[id][msg.sender] && block.timestamp < g.voteEnd, "denied");
        voted[id][msg.sender] = true;
        supporters[id].push(msg.sender);
    }

    function execute(uint256 id) external {
        Grant storage g = grants[id];
        require(block.timestamp >= g.voteEnd + GRACE && block.timestamp < g.voteEnd + LIFE, "window");
        uint256 yes;
        for (uint256 i; i < supporters[id].length; i++) yes += shares[supporters[id][i]];
        require(!g.paid && yes * 2 > g.electorate, "not passed");
        g.paid = true;
        // The grant shrinks with the guild, so that leavers do not raise the others' part of it.
        uint256 amount = (g.amount * totalShares) / g.electorate;
        treasury -= amount;
        credit[g.to] += amount;
    }

    function ragequit() external {
        uint256 mine = shares[msg.sender];
        require(mine > 0, "denied");
        uint256 part = (treasury * mine) / totalShares;
        shares[msg.sender] = 0;
        totalShares -= mine;
        treasury -= part;
        credit[msg.sender] += part;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
