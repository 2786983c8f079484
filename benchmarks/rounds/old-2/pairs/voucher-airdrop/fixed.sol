pragma solidity ^0.4.24;

interface Token {
    function transfer(address to, uint value) external returns (bool);
    function balanceOf(address who) external view returns (uint);
}

contract VoucherAirdrop {
    Token public token;
    address public sponsor;
    address public signer;
    uint public closes;
    mapping (bytes32 => bool) public used;

    constructor(Token _token, address _signer) public {
        require(_signer != 0);
        token = _token;
        signer = _signer;
        sponsor = msg.sender;
        closes = now + 60 days;
    }

    function claim(uint amount, uint serial, uint8 v, bytes32 r, bytes32 s) external {
        require(now < closes);
        bytes32 h = keccak256(abi.encodePacked(address(this), msg.sender, amount, serial));
        require(ecrecover(h, v, r, s) == signer);
        bytes32 id = h;
        require(!used[id]);
        used[id] = true;
        require(token.transfer(msg.sender, amount));
    }

    function reclaim() external {
        require(msg.sender == sponsor && now >= closes);
        require(token.transfer(sponsor, token.balanceOf(this)));
    }
}
