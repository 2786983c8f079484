// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Bonded block signers. Whoever first submits two conflicting signatures for one height gains
// 10% of the signer's bond; the other 90% is burned on purpose, so self-reporting does not pay.
contract DoubleSignSlasher {
    struct Vote { bytes32 root; uint8 v; bytes32 r; bytes32 s; }

    uint256 public constant BOND = 2 ether;
    address public constant BURN = 0x000000000000000000000000000000000000dEaD;
    mapping(address => bool) public registered;
    mapping(address => uint256) public bonded;
    mapping(address => uint256) public exitAt;
    mapping(address => uint256) public credit;

    function register() external payable {
        require(msg.value == BOND && !registered[msg.sender], "bad registration");
        registered[msg.sender] = true;
        bonded[msg.sender] = BOND;
    }

    function beginExit() external {
        require(bonded[msg.sender] > 0 && exitAt[msg.sender] == 0, "cannot exit");
        exitAt[msg.sender] = block.timestamp + 14 days;
    }

    function finishExit() external {
        require(exitAt[msg.sender] != 0 && block.timestamp >= exitAt[msg.sender], "locked");
        credit[msg.sender] += bonded[msg.sender];
        bonded[msg.sender] = 0;
    }

    function slash(uint256 height, Vote calldata a, Vote calldata b) external {
        address signer = _signer(height, a);
        require(a.root != b.root && signer == _signer(height, b), "no conflict");
        uint256 amount = bonded[signer];
        require(amount > 0, "not bonded");
        bonded[signer] = 0;
        credit[msg.sender] += amount / 10;
        (bool ok, ) = BURN.call{value: amount - amount / 10}("");
        require(ok, "burn failed");
    }

    function _signer(uint256 height, Vote calldata vote) private view returns (address who) {
        require(uint256(vote.s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "high s");
        bytes32 inner = keccak256(abi.encode(block.chainid, address(this), height, vote.root));
        who = ecrecover(keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner)), vote.v, vote.r, vote.s);
        require(who != address(0), "bad signature");
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
