// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
}

/// @notice Smart account whose owner hands limited spending keys to third-party apps.
contract SessionAccount {
    struct Call { address target; uint256 value; bytes data; }
    struct Session { address token; uint64 expiry; uint256 tokenBudget; uint256 etherBudget; }

    address public owner;
    address public pendingOwner;
    mapping(address => Session) public sessions;

    event SessionOpened(address indexed key, address token, uint64 expiry);
    event SessionClosed(address indexed key);
    event Executed(address indexed caller, address indexed target, uint256 value);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(address owner_) {
        require(owner_ != address(0), "zero address");
        owner = owner_;
    }

    receive() external payable {}

    function proposeOwner(address next) external onlyOwner {
        pendingOwner = next;
    }

    function acceptOwner() external {
        require(msg.sender == pendingOwner, "not pending");
        owner = msg.sender;
        pendingOwner = address(0);
    }

    function openSession(address key, Session calldata s) external onlyOwner {
        require(s.token.code.length > 0 && s.token != address(this), "token");
        require(s.expiry > block.timestamp && sessions[key].expiry == 0, "session");
        sessions[key] = s;
        emit SessionOpened(key, s.token, s.expiry);
    }

    function closeSession(address key) external onlyOwner {
        delete sessions[key];
        emit SessionClosed(key);
    }

    function execute(Call[] calldata calls) external onlyOwner nonReentrant {
        for (uint256 i; i < calls.length; ++i) _run(calls[i]);
    }

    function executeAsSession(Call[] calldata calls) external nonReentrant {
        Session storage s = sessions[msg.sender];
        require(block.timestamp < s.expiry, "no session");
        for (uint256 i; i < calls.length; ++i) {
            _charge(s, calls[i]);
            _run(calls[i]);
        }
    }

    function _charge(Session storage s, Call calldata c) private {
        s.etherBudget -= c.value;
        if (c.data.length == 0) return;
        require(c.target == s.token && c.data.length >= 4, "target");
        if (bytes4(c.data[:4]) == IERC20.transfer.selector) {
            (, uint256 amount) = abi.decode(c.data[4:], (address, uint256));
            s.tokenBudget -= amount;
        }
    }

    function _run(Call calldata c) private {
        (bool ok, bytes memory result) = c.target.call{value: c.value}(c.data);
        if (!ok) {
            assembly { revert(add(result, 32), mload(result)) }
        }
        emit Executed(msg.sender, c.target, c.value);
    }
}
