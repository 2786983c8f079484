// Intended: a buyer funds an address that commits to every term of a deal, and anyone may deploy the escrow there later.
// Intended: a release pays the seller less a 1% agent fee; after the deadline, or once closed, what is left goes to the buyer.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

struct Terms { IERC20 token; address buyer; address seller; address agent; uint256 price; uint256 deadline; bytes32 ref; }

contract Escrow {
    Terms public terms;
    bool public closed;

    constructor(Terms memory t) {
        terms = t;
    }

    function release() external {
        Terms memory t = terms;
        require(!closed, "closed");
        require(msg.sender == t.buyer || (msg.sender == t.agent && block.timestamp <= t.deadline), "not allowed");
        closed = true;
        uint256 fee = t.price / 100;
        t.token.safeTransfer(t.agent, fee);
        t.token.safeTransfer(t.seller, t.price - fee);
    }

    function refund() external {
        Terms memory t = terms;
        require(closed || block.timestamp > t.deadline || msg.sender == t.seller || msg.sender == t.agent, "not allowed");
        closed = true;
        t.token.safeTransfer(t.buyer, t.token.balanceOf(address(this)));
    }

    function recoverOther(IERC20 other) external {
        require(msg.sender == terms.buyer && other != terms.token, "not allowed");
        other.safeTransfer(msg.sender, other.balanceOf(address(this)));
    }
}

contract EscrowFactory {
    event Deployed(address indexed escrow, address indexed buyer, address indexed seller);

    function predict(Terms calldata t) public view returns (address) {
        require(t.buyer != address(0) && t.seller != address(0) && t.agent != address(0), "parties");
        bytes32 codeHash = keccak256(abi.encodePacked(type(Escrow).creationCode, abi.encode(t)));
        return address(uint160(uint256(keccak256(abi.encodePacked(bytes1(0xff), address(this), t.ref, codeHash)))));
    }

    function deploy(Terms calldata t) public returns (address escrow) {
        escrow = predict(t);
        if (escrow.code.length == 0) {
            new Escrow{salt: t.ref}(t);
            emit Deployed(escrow, t.buyer, t.seller);
        }
    }

    function deployAndFund(Terms calldata t) external returns (address escrow) {
        require(msg.sender == t.buyer, "not buyer");
        escrow = deploy(t);
        require(!Escrow(escrow).closed(), "closed");
        t.token.safeTransferFrom(msg.sender, escrow, t.price);
    }
}
