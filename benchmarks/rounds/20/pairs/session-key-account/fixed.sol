// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract SessionAccount {
    struct Call { address target; uint256 value; bytes data; }
    struct Session { address target; uint256 validUntil; uint256 allowance; uint256 generation; }

    address public owner;
    uint256 public generation;
    mapping(address => Session) public sessions;

    event OwnerChanged(address indexed owner);
    event SessionGranted(address indexed key, address indexed target, uint256 validUntil);

    modifier onlyAuthority() {
        require(msg.sender == owner || msg.sender == address(this), "not authorised");
        _;
    }

    constructor(address owner_) {
        require(owner_ != address(0), "owner");
        owner = owner_;
    }

    receive() external payable {}

    function setOwner(address next) external onlyAuthority {
        require(next != address(0), "owner");
        owner = next;
        generation += 1;
        emit OwnerChanged(next);
    }

    function grant(address key, address target, uint256 validUntil, uint256 allowance) external onlyAuthority {
        require(target != address(this) && target.code.length > 0, "target");
        require(validUntil > block.timestamp && validUntil <= block.timestamp + 30 days, "term");
        sessions[key] = Session(target, validUntil, allowance, generation);
        emit SessionGranted(key, target, validUntil);
    }

    function revoke(address key) external onlyAuthority {
        delete sessions[key];
    }

    function executeBatch(Call[] calldata calls) external onlyAuthority {
        for (uint256 i; i < calls.length; ++i) {
            _call(calls[i].target, calls[i].value, calls[i].data);
        }
    }

    function executeSession(Call calldata c) external {
        Session storage s = sessions[msg.sender];
        require(block.timestamp < s.validUntil && s.generation == generation, "no session");
        if (c.target == address(this) && bytes4(c.data) == this.executeBatch.selector) {
            Call[] memory calls = abi.decode(c.data[4:], (Call[]));
            for (uint256 i; i < calls.length; ++i) {
                require(calls[i].target == s.target, "target");
                s.allowance -= calls[i].value;
            }
            _call(address(this), 0, abi.encodeCall(this.executeBatch, (calls)));
        } else {
            require(c.target == s.target, "target");
            s.allowance -= c.value;
            _call(c.target, c.value, c.data);
        }
    }

    function _call(address target, uint256 value, bytes memory data) private {
        (bool ok,) = target.call{value: value}(data);
        require(ok, "call failed");
    }
}
