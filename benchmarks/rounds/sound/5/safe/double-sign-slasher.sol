// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Attesters post a bond. Whoever shows two different roots signed by one attester for one
/// height earns a tenth of the bond; the rest is burned.
contract DoubleSignSlasher {
    struct Attester { uint256 bond; uint256 exitAt; bool known; }
    struct Vote { bytes32 root; uint8 v; bytes32 r; bytes32 s; }

    uint256 public constant BOND = 4 ether;
    address public constant BURN = 0x000000000000000000000000000000000000dEaD;
    mapping(address => Attester) public attesters;
    mapping(address => uint256) public credit;
    mapping(bytes32 => uint256) public announcedAt;

    event Slashed(address indexed attester, address indexed reporter, uint256 height);

    function enrol() external payable {
        require(msg.value == BOND && !attesters[msg.sender].known, "denied");
        attesters[msg.sender] = Attester(BOND, 0, true);
    }

    function isActive(address who) public view returns (bool) {
        return attesters[who].bond > 0 && attesters[who].exitAt == 0;
    }

    function beginExit() external {
        require(isActive(msg.sender), "inactive");
        attesters[msg.sender].exitAt = block.timestamp + 21 days;
    }

    function finishExit() external {
        Attester storage a = attesters[msg.sender];
        require(a.exitAt != 0 && block.timestamp >= a.exitAt, "bonded");
        credit[msg.sender] += a.bond;
        a.bond = 0;
    }

    /// Reporters first announce a hash of their report, so that a copy of it earns nothing.
    function announce(bytes32 report) external {
        if (announcedAt[report] == 0) announcedAt[report] = block.timestamp;
    }

    function slash(uint256 height, Vote calldata x, Vote calldata y) external {
        uint256 since = announcedAt[keccak256(abi.encode(msg.sender, height, x, y))];
        require(since != 0 && block.timestamp >= since + 1 hours, "not announced");
        address who = _signer(height, x);
        require(x.root != y.root && who == _signer(height, y), "no conflict");
        uint256 bond = attesters[who].bond;
        require(bond > 0, "no bond");
        attesters[who].bond = 0;
        credit[msg.sender] += bond / 10;
        emit Slashed(who, msg.sender, height);
        _send(BURN, bond - bond / 10);
    }

    function _signer(uint256 height, Vote calldata vote) private view returns (address who) {
        bytes32 inner = keccak256(abi.encode(block.chainid, address(this), height, vote.root));
        who = ecrecover(keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner)), vote.v, vote.r, vote.s);
        require(who != address(0), "signature");
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }

    function _send(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
