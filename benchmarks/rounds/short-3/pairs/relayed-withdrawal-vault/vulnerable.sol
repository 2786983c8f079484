// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract RelayedVault {
    IERC20 public immutable asset;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public nonces;

    struct Withdrawal { address owner; address to; uint256 amount; uint256 fee; uint256 deadline; }

    constructor(IERC20 a) { asset = a; }

    function deposit(uint256 amount) external {
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
        balanceOf[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        require(asset.transfer(msg.sender, amount), "transfer");
    }

    function advanceNonce() external {
        nonces[msg.sender]++;
    }

    function digest(Withdrawal calldata w) public view returns (bytes32) {
        bytes32 body = keccak256(abi.encode(w.owner, w.to, w.amount, w.deadline, nonces[w.owner]));
        bytes32 message = keccak256(abi.encode(block.chainid, address(this), body));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", message));
    }

    function withdrawBySig(Withdrawal calldata w, uint8 v, bytes32 r, bytes32 s) external {
        require(block.timestamp <= w.deadline && w.fee <= w.amount, "terms");
        address signer = ecrecover(digest(w), v, r, s);
        require(signer != address(0) && signer == w.owner, "signature");
        nonces[w.owner]++;
        balanceOf[w.owner] -= w.amount;
        balanceOf[msg.sender] += w.fee;
        require(asset.transfer(w.to, w.amount - w.fee), "transfer");
    }
}
