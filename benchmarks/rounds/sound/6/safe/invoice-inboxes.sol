// Intended: customers pay a predictable address per merchant and invoice, and anyone may sweep it to that merchant.
// Intended: the sweeper earns 0.1% and the platform 0.4%; a merchant who sweeps for himself pays only the platform.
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

contract Inbox {
    address private immutable hub = msg.sender;

    receive() external payable {}

    function flush(IERC20 token) external returns (uint256 amount) {
        require(msg.sender == hub, "not hub");
        if (address(token) == address(0)) {
            amount = address(this).balance;
            (bool ok,) = hub.call{value: amount}("");
            require(ok, "send failed");
        } else {
            amount = token.balanceOf(address(this));
            token.safeTransfer(hub, amount);
        }
    }
}

contract InvoiceHub {
    address public immutable platform;
    mapping(address => mapping(IERC20 => uint256)) public credit;

    event Swept(address indexed merchant, bytes32 indexed invoice, address token, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(address platform_) {
        platform = platform_;
    }

    receive() external payable {
        require(entered, "pay an inbox");
    }

    function inboxOf(address merchant, bytes32 invoice) public view returns (address payable) {
        bytes32 salt = keccak256(abi.encode(merchant, invoice));
        bytes32 h = keccak256(abi.encodePacked(bytes1(0xff), address(this), salt, keccak256(type(Inbox).creationCode)));
        return payable(address(uint160(uint256(h))));
    }

    function sweep(address merchant, bytes32 invoice, IERC20 token) external nonReentrant {
        address payable inbox = inboxOf(merchant, invoice);
        if (inbox.code.length == 0) new Inbox{salt: keccak256(abi.encode(merchant, invoice))}();
        uint256 amount = Inbox(inbox).flush(token);
        uint256 tip = amount / 1000;
        uint256 fee = amount * 4 / 1000;
        credit[msg.sender][token] += tip;
        credit[platform][token] += fee;
        credit[merchant][token] += amount - tip - fee;
        emit Swept(merchant, invoice, address(token), amount);
    }

    function withdraw(IERC20 token, address to) external nonReentrant {
        require(to != address(0) && to != address(this), "recipient");
        uint256 amount = credit[msg.sender][token];
        credit[msg.sender][token] = 0;
        if (address(token) == address(0)) _send(to, amount);
        else token.safeTransfer(to, amount);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
